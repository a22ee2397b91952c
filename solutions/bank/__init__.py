"""The question bank: a file of questions for each topic. See docs/writing-questions.md."""
