"""A built site as one file: a zip, a SCORM package, or GIFT questions."""
