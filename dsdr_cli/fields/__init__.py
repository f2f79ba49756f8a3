"""Who, when and where: the fields of documents, their values, and conditions on them."""
