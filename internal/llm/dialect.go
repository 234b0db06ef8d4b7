package llm

// answerFormat is how firmly a request holds the answer to its schema. The instructions give the schema in any case.
type answerFormat uint8

const (
	bySchema answerFormat = iota
	asJSON
	asText
)

// Answers are short, but a reasoning model's thoughts count against the limit too.
const (
	fewTokens   = 1024
	usualTokens = 4096
	mostTokens  = 16384
)

// localTemperature replaces a local server's default of about 0.8, which suits chat.
const localTemperature = 0.1

// dialect is the way to ask a server. It starts with all that we want, and gives up what the server turns down.
type dialect struct {
	format    answerFormat
	maxTokens int
	// newLimitField is for a server that wants max_completion_tokens, which Ollama does not know.
	newLimitField bool
	// cool sets a temperature, which hosted reasoning models refuse.
	cool bool
}

func firstDialect(e Endpoint) dialect {
	return dialect{maxTokens: usualTokens, newLimitField: e.url.Host == "api.openai.com", cool: e.IsLocal()}
}

// yield gives up the part of a request that a fault complains of, and reports whether there was one.
func (d *dialect) yield(api API, f *fault) bool {
	before := *d
	switch {
	case !f.blamesRequest():
	case f.isTooLong() && d.maxTokens == mostTokens:
	case f.isTooLong():
		// Some servers count the room for the answer against their window.
		d.maxTokens = fewTokens
	case f.mentions("max_completion_tokens") && api == OpenAI:
		d.newLimitField = true
	case f.mentions("temperature"):
		d.cool = false
	case f.isOffSchema():
	case f.mentions("response_format", "json_schema", "json_object", "output_config", "output format", "structured output"):
		if d.format = min(d.format+1, asText); api == Anthropic {
			d.format = asText
		}
	}
	return *d != before
}
