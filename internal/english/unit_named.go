package english

// UnitNamed returns what a unit measures, and the factor to its base unit. The word is in lower case.
func UnitNamed(word string) (dimension Dimension, factor float64, ok bool) {
	label, ok := units().Label(word)
	if !ok {
		return "", 0, false
	}
	dimension, factor = inBaseUnit(label, 1)
	return dimension, factor, dimension != Temperature || factor == 1
}
