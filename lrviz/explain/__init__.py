"""All that is said in words: findings, formulas and number formats. Always plain text."""
