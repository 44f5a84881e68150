"""Find the senses that a corpus uses and the pipeline lacks."""
