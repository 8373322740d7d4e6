"""The sidebar, the transport and the banner."""
