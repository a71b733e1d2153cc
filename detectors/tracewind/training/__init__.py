"""Make labelled pages, and train detectors on them."""
