"""Characters coming and going: files, copies, other tools and paper."""
