"""WordNet senses, novelty and hypernyms for nouns."""
