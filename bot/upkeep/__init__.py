"""Jobs that span tables and tournaments: the audit, erasure, and when to back up."""
