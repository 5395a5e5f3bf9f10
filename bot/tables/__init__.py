"""Tables: seats, timers and chips around the engine."""
