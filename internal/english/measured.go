package english

// isMeasured reports whether the words around a term say what it means.
func isMeasured(tokens []Token, v Vague, quantities []Quantity) bool {
	for _, q := range quantities {
		if q.Start > v.End+reach {
			break
		}
		if measures(tokens, v, q) {
			return true
		}
	}
	if v.Kind == "tolerance" {
		return false
	}
	for i := v.End; i < min(v.End+reach/2, len(tokens)); i++ {
		switch tokens[i].Lower {
		case "defined", "specified", "according", "accordance", "conforming", "i.e.", "meaning", "configured", "configurable":
			return true
		case "(", ":":
			if i <= v.End+3 && v.Kind != "usability" && LowerAt(tokens, i+1) != "e.g." && LowerAt(tokens, i+1) != "such" {
				return true
			}
		case "using", "with", "by", "over", "via", "in", "per":
			if v.Kind == "security" && i+1 < len(tokens) &&
				(tokens[i].Lower != "in" && tokens[i].Lower != "with" || isCapitalisedAt(tokens, i+1)) {
				return true
			}
		}
	}
	return false
}

// measures reports whether a quantity is of the kind, and in the place, to settle a term.
func measures(tokens []Token, v Vague, q Quantity) bool {
	var (
		opener   = LowerAt(tokens, q.Start-1)
		after    = q.Start >= v.End
		near     = after && q.Start <= v.End+5
		timed    = q.Dimension == Time || q.Dimension == WorkingTime
		physical = q.Dimension != "" && q.Dimension != Count
		bound    = q.Comparator != "" && q.Comparator != Every
		// A deadline, as in "show a clear message within 2 s", says nothing of the message.
		limit = bound && tokens[q.Start].Lower != "within"
	)
	switch v.Kind {
	case "speed":
		return timed && q.Comparator != Every && (after || q.Comparator == AtMost) || near && !timed && q.Dimension != Count || q.Per != ""
	case "frequency", "duration":
		return timed && (after || q.Comparator == Every) || q.Per != ""
	case "tolerance":
		sign := LowerAt(tokens, q.Figure-1)
		return sign == "±" || sign == "-" && LowerAt(tokens, q.Figure-2) == "/"
	case "quantity", "size":
		suffices := opener == "for" && hasPrefix(tokens[v.Start].Lower, "sufficient", "enough", "adequate")
		return near && (q.Dimension != "" && !timed || limit || opener == "of" || suffices)
	case "accuracy", "reliability", "efficiency", "degree":
		return after && (bound || physical || opener == "to")
	case "manner", "discretion":
		return false
	}
	return after && q.Start <= v.End+8 && q.Dimension != "" &&
		(limit || opener == "of" || opener == "from" || opener == "at" || opener == "(" || opener == ",")
}
