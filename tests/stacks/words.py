# What the designs' texts become, by how they start. The first is data in an array, and the others are markup.
CODE_LIKE = {
    "Milled on": 'Write {a}, {{ b }}, <c>, `${d}` or </script> and "it\'s" &amp; \\n stays.',
    "The ovens": "Write {a}, {{ b }} or <c> // &lt; stays.",
    "Copyright": 'It\'s "R&D" <b> at 5 > 4',
}
