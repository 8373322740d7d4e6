"""What the four cards can show. A view does no regression maths."""
