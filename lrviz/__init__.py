"""lrviz shows how linear regression learns."""
