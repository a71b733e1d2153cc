"""Give a desktop design's tree the narrow layouts that a phone design of the same page shows."""
