package suggest

import (
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// Query is a requirement to find code for.
type Query struct {
	Doc *spec.Document
	*spec.Requirement
}

func (q Query) sameFeature(other Query) bool {
	return q.Doc == other.Doc && q.Group == other.Group && q.Area == other.Area
}

// A statement of more than longTerms opens with its topic.
const longTerms, topicTerms = 40, 12

// fields returns the words of a requirement, those of its statement first.
func (q Query) fields(vocabulary *codebase.Vocabulary, facts []fact.Fact) []field {
	fields := []field{{weight: 1}}
	add := func(text string, weight float32) { fields = append(fields, field{vocabulary.Terms(text), weight}) }
	if q.Statement != nil {
		fields[0].terms = vocabulary.Terms(q.Statement.Text.Plain)
	}
	if own := fields[0].terms; len(own) > longTerms {
		fields = append(fields, field{own[:topicTerms], 1})
	}
	for _, f := range facts {
		add(f.Text, 1)
	}
	add(q.Title.Plain, 1)
	add(q.Feature(), 0.2)
	if q.Group != nil {
		add(q.Group.Story.Plain, 0.1)
	}
	for _, c := range q.Criteria {
		add(c.Title.Plain+". "+c.Text.Plain, 0.4)
	}
	return fields
}

// readQueries weighs the words of each requirement. A word that most requirements have says little about any.
func (r *ranker) readQueries(queries []Query) []Ranking {
	const saturation = 3
	rankings, fields := make([]Ranking, len(queries)), make([][]field, len(queries))
	for i, q := range queries {
		if q.Statement != nil {
			rankings[i].Facts = fact.Of(q.Statement.Text.Plain, q.Statement.Syntax.Tokens)
		}
		fields[i] = q.fields(&r.index.Vocabulary, rankings[i].Facts)
		if rankings[i].query, rankings[i].index = q, r.index; i > 0 && q.Doc == queries[i-1].Doc {
			rankings[i].isUseCase = rankings[i-1].isUseCase
		} else {
			rankings[i].isUseCase = holdsUseCases(q.Doc)
		}
	}
	r.features = newFeatures(r.index.Len())
	for _, f := range slices.Concat(fields...) {
		r.features.learn(f.terms)
	}
	counts, holders := newTally(len(r.features.all)), make([]int, len(r.features.all))
	r.vectors = make([][]weighted, len(queries))
	for i := range queries {
		r.features.count(counts, fields[i])
		for _, number := range counts.used {
			holders[number]++
			r.vectors[i] = append(r.vectors[i], weighted{number, counts.sums[number] / (counts.sums[number] + saturation)})
		}
		counts.clear()
	}
	for _, vector := range r.vectors {
		for i, w := range vector {
			vector[i].weight *= min(rarity(holders[w.number], len(queries)), 1)
		}
	}
	return rankings
}

// joined returns the features of a run of queries as those of one.
func (r *ranker) joined(queries []Query, from int, belongs func(Query) bool) []weighted {
	sums := newTally(len(r.features.all))
	for i := from; i < len(queries) && belongs(queries[i]); i++ {
		for _, w := range r.vectors[i] {
			sums.add(w.number, w.weight)
		}
	}
	vector := make([]weighted, len(sums.used))
	for i, number := range sums.used {
		vector[i] = weighted{number, float32(math.Sqrt(float64(sums.sums[number])))}
	}
	return vector
}
