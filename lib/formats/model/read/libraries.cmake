# The libraries that the readers of models need.
