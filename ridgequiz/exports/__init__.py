"""Files for Moodle and Canvas: questions to import, and marks to upload."""
