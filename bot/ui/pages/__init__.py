"""Every message that a member reads: values in, a `Page` out. Nothing here makes a request."""
