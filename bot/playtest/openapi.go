package playtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// openAPI validates requests against Discord's OpenAPI description, which DISCORD_OPENAPI names.
type openAPI struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler
	paths    map[string]map[string]json.RawMessage
}

var loadOpenAPI = sync.OnceValues(func() (*openAPI, error) {
	data, err := os.ReadFile(os.Getenv("DISCORD_OPENAPI"))
	if err != nil {
		return nil, err
	}
	var index struct {
		Paths map[string]map[string]json.RawMessage
	}
	if err := json.Unmarshal(data, &index); err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	spec := &openAPI{compiler: jsonschema.NewCompiler(), paths: index.Paths}
	return spec, spec.compiler.AddResource("discord.json", document)
})

// OpenAPIInspector returns the stand-in's check of each request, or nil if DISCORD_OPENAPI is not set.
func OpenAPIInspector(t testing.TB) func(method, route string, body []byte) error {
	t.Helper()
	if os.Getenv("DISCORD_OPENAPI") == "" {
		return nil
	}
	spec, err := loadOpenAPI()
	if err != nil {
		t.Fatal(err)
	}
	return spec.inspect
}

// callbackSchemas names the schema for each type of callback. The route's own anyOf lets too much through.
var callbackSchemas = map[int]string{
	4: "CreateMessageInteraction", 5: "CreateMessageInteraction", 6: "UpdateMessageInteraction", 7: "UpdateMessageInteraction",
	8: "ApplicationCommandAutocomplete", 9: "ModalInteraction",
}

func (o *openAPI) inspect(method, route string, body []byte) error {
	method = strings.ToLower(method)
	if o.paths[route][method] == nil {
		return fmt.Errorf("the description has no %s %s", method, route)
	}
	if len(body) == 0 {
		return nil
	}
	pointer := "/paths/" + url.PathEscape(strings.ReplaceAll(route, "/", "~1")) + "/" + method +
		"/requestBody/content/application~1json/schema"
	var callback struct{ Type int }
	if strings.HasSuffix(route, "/callback") && json.Unmarshal(body, &callback) == nil {
		pointer = "/components/schemas/" + callbackSchemas[callback.Type] + "CallbackRequest"
	} else if strings.HasSuffix(route, "{webhook_token}") {
		pointer = "/components/schemas/IncomingWebhookRequestPartial"
	}
	o.mu.Lock()
	schema, err := o.compiler.Compile("discord.json#" + pointer)
	o.mu.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
