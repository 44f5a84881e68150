"""The method of Reichart and Rappoport (2010), as a second head for `tense_sense`."""
