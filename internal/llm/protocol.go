package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
)

// reply is a response of either protocol.
type reply struct {
	// stop is the reason why the text ends.
	text, stop string
	in, out    int
}

// noAnswerFor returns why a text that ends for some reason must be discarded, or "".
func noAnswerFor(stop string) NoAnswer {
	switch stop {
	case "length", "max_tokens", "model_context_window_exceeded":
		return errCutOff
	case "refusal", "content_filter":
		return errRefused
	case "schema_enforcement_failed", "malformed_model_output":
		return errOffSchema
	case "error":
		return "the server broke off its answer"
	}
	return ""
}

type object = map[string]any

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// body returns what to post.
func (c *Client) body(request Request, d dialect) object {
	body, question := object{"model": c.Model}, message{"user", request.Question}
	if d.cool {
		body["temperature"] = localTemperature
	}
	if d.newLimitField {
		body["max_completion_tokens"] = d.maxTokens
	} else {
		body["max_tokens"] = d.maxTokens
	}
	if c.API == Anthropic {
		body["system"], body["messages"] = request.System, []message{question}
		if d.format == bySchema {
			body["output_config"] = object{"format": object{"type": "json_schema", "schema": request.Schema}}
		}
		return body
	}
	body["messages"] = []message{{"system", request.System}, question}
	switch d.format {
	case bySchema:
		body["response_format"] = object{"type": "json_schema", "json_schema": object{"name": "answer", "strict": true, "schema": request.Schema}}
	case asJSON:
		body["response_format"] = object{"type": "json_object"}
	case asText:
	}
	return body
}

func (c *Client) setHeaders(header http.Header) {
	header.Set("Content-Type", "application/json")
	header.Set("User-Agent", "earsmith")
	name, value := "Authorization", "Bearer "+c.key()
	if c.API == Anthropic {
		header.Set("Anthropic-Version", "2023-06-01")
	}
	if c.API == Anthropic && c.keyFrom != gatewayToken {
		name, value = "X-Api-Key", c.key()
	}
	if c.key() != "" {
		header.Set(name, value)
	}
}

var errOtherProtocol = errors.New("not a response of this protocol")

func readReply(api API, data []byte) (reply, error) {
	if api == Anthropic {
		return readMessage(data)
	}
	return readCompletion(data)
}

func readCompletion(data []byte) (reply, error) {
	var response struct {
		Choices []struct {
			Message      struct{ Content, Refusal string }
			FinishReason string `json:"finish_reason"`
		}
		Usage struct {
			In  int `json:"prompt_tokens"`
			Out int `json:"completion_tokens"`
		}
	}
	if json.Unmarshal(data, &response) != nil || len(response.Choices) == 0 {
		return reply{}, errOtherProtocol
	}
	choice := response.Choices[0]
	if choice.Message.Refusal != "" {
		choice.FinishReason = "refusal"
	}
	return reply{text: choice.Message.Content, stop: choice.FinishReason, in: response.Usage.In, out: response.Usage.Out}, nil
}

func readMessage(data []byte) (reply, error) {
	var response struct {
		Content    []struct{ Type, Text string }
		StopReason string `json:"stop_reason"`
		Usage      struct {
			In      int `json:"input_tokens"`
			Written int `json:"cache_creation_input_tokens"`
			Read    int `json:"cache_read_input_tokens"`
			Out     int `json:"output_tokens"`
		}
	}
	if json.Unmarshal(data, &response) != nil || response.StopReason == "" {
		return reply{}, errOtherProtocol
	}
	var text strings.Builder
	for _, block := range response.Content {
		if block.Type == "text" {
			text.WriteString(block.Text)
		}
	}
	usage := response.Usage
	return reply{text: text.String(), stop: response.StopReason, in: usage.In + usage.Written + usage.Read, out: usage.Out}, nil
}

// errorMessage returns what an error body says: {"error": {"message": …}}, {"error": …} or {"message": …}.
// Any other body, such as a proxy's web page, gives "".
func errorMessage(data []byte) string {
	var body struct {
		Error   any
		Message string
	}
	if json.Unmarshal(data, &body) != nil {
		return ""
	}
	if nested, ok := body.Error.(object); ok {
		body.Error = nested["message"]
	}
	message, _ := body.Error.(string)
	return strings.Join(strings.Fields(cmp.Or(message, body.Message)), " ")
}
