"""What marking produces: the table of marks, feedback for students and a report on the class."""
