"""Reading and checking what organisers and entrants ask for."""
