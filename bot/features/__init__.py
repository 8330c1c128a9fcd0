"""A package for each feature, with its service, SQL, messages, jobs, values and refusals."""
