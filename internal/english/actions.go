package english

// SplitActions returns the separate actions of a tagged response: "lock the doors", "arm the alarm".
// The joining words and a repeated SHALL belong to no part. Alternatives joined by "or" stay together.
func SplitActions(tokens []Token) [][]Token { return AppendActions(nil, tokens) }

// AppendActions is SplitActions into a list.
func AppendActions(parts [][]Token, tokens []Token) [][]Token {
	start, seen := 0, false
	for i := range tokens {
		if tokens[i].entry&leadsGroup == 0 {
			continue
		}
		end, next := jointBefore(tokens, i)
		if seen && end > start && !listsAlternatives(tokens, end, i) {
			parts, start = append(parts, tokens[start:end:end]), next
		}
		seen = true
	}
	if start < len(tokens) {
		parts = append(parts, tokens[start:])
	}
	return parts
}

// jointBefore returns where the action before the verb at i ends, and where that verb's action starts.
func jointBefore(tokens []Token, i int) (end, next int) {
	end = i
	for end > 0 && tokens[end-1].Class == Adverb {
		end--
	}
	// An aside: "and, where possible, text the owner".
	if end > 0 && tokens[end-1].Lower == "," {
		for j := end - 2; j > max(0, end-reach) && tokens[j].entry&leadsGroup == 0; j-- {
			if tokens[j].Lower == "," && tokens[j-1].Class == Conjunction {
				end = j
				break
			}
		}
	}
	next = end
	for next < i && (tokens[next].Lower == "," || tokens[next].Lower == "then" || tokens[next].Lower == "also") {
		next++
	}
	if tokens[i].Class == Modal {
		next = i + 1
	}
	for end > 0 && (tokens[end-1].Class == Conjunction || tokens[end-1].Lower == "," || tokens[end-1].Lower == ";") {
		end--
	}
	return end, next
}

// listsAlternatives reports whether the joint in tokens[end:verb], or the one that closes its list, is "or".
func listsAlternatives(tokens []Token, end, verb int) bool {
	for limit := min(verb+reach, len(tokens)); ; {
		for _, t := range tokens[end:verb] {
			if t.Class == Conjunction || t.Lower == ";" || t.Lower == "then" {
				return t.Lower == "or" || t.Lower == "nor" || t.Lower == "and/or"
			}
		}
		for verb++; verb < limit && tokens[verb].entry&leadsGroup == 0; {
			verb++
		}
		if verb >= limit {
			return false
		}
		end, _ = jointBefore(tokens, verb)
	}
}

// SharedObject returns the words that the action parts[i] borrows from a later one:
// "the order" for the "validate" of "validate and store the order". It is nil for a complete action.
func SharedObject(parts [][]Token, i int) []Token {
	for j := i; j < min(i+reach, len(parts)); j++ {
		verb, ok := MainVerb(parts[j])
		if !ok || j == i && (verb.Form == Participle || StandsAlone(verb.Lemma)) {
			return nil
		}
		if len(verb.Rest) > 0 {
			if j == i || verb.Rest[0].Class == Preposition || verb.Rest[0].Class == Adverb {
				return nil
			}
			return verb.Rest
		}
	}
	return nil
}
