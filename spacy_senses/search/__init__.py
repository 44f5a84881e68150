"""Questions about a corpus: which uses match, and how many there are."""
