"""What the readers of word processors' files and slides share."""
