"""The pictures that are drawn rarely: a graph, a podium, a list of hands and the best hand."""
