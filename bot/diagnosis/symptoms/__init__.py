"""One error with all that the paste and the reporter's words show around it."""
