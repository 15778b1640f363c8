"""Checks exchanges with model services against the types in each provider's own SDK.

It reads a JSON list of {"protocol", "request", "response"}, and prints a list with the fault of each, or "".
An SDK lets unknown fields pass, so each type is made into a JSON Schema that forbids them.
"""

import json
import sys
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import anthropic.types
import jsonschema
import ollama._types
import openai.types.chat
import openai.types.responses
import openrouter.components
from google.genai import types as gemini
from pydantic import TypeAdapter

Json = dict[str, Any]


def close(schema: object) -> None:
    """Forbids unknown fields in each object that names its own."""
    if isinstance(schema, dict):
        if "properties" in schema and schema.get("type") == "object":
            schema["additionalProperties"] = False
        schema = list(schema.values())
    if isinstance(schema, list):
        for member in schema:
            close(member)


@cache
def validator(sdk_type: Any) -> jsonschema.Draft202012Validator:
    schema = TypeAdapter(sdk_type).json_schema()
    close(schema)
    return jsonschema.Draft202012Validator(schema)


def check(value: object, sdk_type: Any) -> None:
    validator(sdk_type).validate(value)


def without(value: Json, *names: str) -> Json:
    return {name: member for name, member in value.items() if name not in names}


def check_openai(request: Json, response: Json) -> None:
    check(request, openai.types.chat.completion_create_params.CompletionCreateParamsNonStreaming)
    openai.types.chat.ChatCompletion.model_validate(response)


def check_compat(request: Json, response: Json) -> None:
    """Leaves unchecked the fields that llama.cpp and vLLM add to OpenAI's."""
    standard = without(request, "top_k", "chat_template_kwargs", "thinking_budget_tokens", "thinking_token_budget")
    standard["messages"] = [without(message, "reasoning_content") for message in request["messages"]]
    check_openai(standard, response)


def check_responses(request: Json, response: Json) -> None:
    check(request, openai.types.responses.response_create_params.ResponseCreateParamsNonStreaming)
    openai.types.responses.Response.model_validate(response)


def check_openrouter(request: Json, response: Json) -> None:
    check(request, openrouter.components.ChatRequest)
    openrouter.components.ChatResult.model_validate(response)


def check_anthropic(request: Json, response: Json) -> None:
    """The SDK has dropped the sampling settings, which only older models take."""
    current = without(request, "temperature", "top_p", "top_k")
    check(current, anthropic.types.message_create_params.MessageCreateParamsNonStreaming)
    anthropic.types.Message.model_validate(response)


def check_gemini(request: Json, response: Json) -> None:
    """The SDK has a type for each field of a request, but none for the whole."""
    fields: dict[str, Any] = {
        "model": str,
        "contents": list[gemini.Content],
        "systemInstruction": gemini.Content,
        "tools": list[gemini.Tool],
        "generationConfig": gemini.GenerationConfig,
    }
    for name, value in request.items():
        check(value, fields[name])

    with warnings.catch_warnings(action="error"):  # an unknown name in an enumeration only warns
        gemini.GenerateContentResponse.model_validate_json(json.dumps(response))


def check_ollama(request: Json, response: Json) -> None:
    """The SDK lacks the server's truncate and shift, takes any mapping as a message, and wraps an image."""
    check(without(request, "truncate", "shift"), ollama._types.ChatRequest)
    for message in request["messages"]:
        check(message | {"images": [{"value": image} for image in message.get("images", [])]}, ollama.Message)
    ollama.ChatResponse.model_validate(response)


CHECKS: dict[str, Callable[[Json, Json], None]] = {
    "openai": check_openai,
    "compat": check_compat,
    "responses": check_responses,
    "openrouter": check_openrouter,
    "anthropic": check_anthropic,
    "gemini": check_gemini,
    "ollama": check_ollama,
}


def fault(exchange: Json) -> str:
    try:
        CHECKS[exchange["protocol"]](exchange["request"], exchange["response"])
    except jsonschema.ValidationError as error:
        cause = jsonschema.exceptions.best_match([error])
        return f"the request, at {cause.json_path}: {cause.message[-300:]}"
    except (ValueError, UserWarning) as error:
        return f"the response: {error}"
    return ""


if __name__ == "__main__":
    json.dump([fault(exchange) for exchange in json.load(sys.stdin)], sys.stdout)
