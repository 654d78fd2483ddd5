"""What was read differently from how it was written, and what could not be read."""

TEXT = {
    "in_step": "Step {step}: {note:note}",
    "read.as": "{field} {given} was read as {value}.",
    "read.nulls": "Ignored as null: {fields:join}{more}.",
    "read.string": "It was read from a JSON string.",
    "read.steps_string": "steps was read from a JSON string.",
    "read.field_string": "{field} was read from a JSON string.",
    "read.lone": "{field} was read as a list of one.",
    "read.lone_step": "A lone step was read as a list of one.",
    "read.more": "({count} more such changes)",
    "mistake.field": "{field} is {value}: {problem:note}",
    "mistake.missing": "{field} {problem:note}",
    "mistake.not_a_step": (
        '{value} is not a step, which looks like {{"skill":"goto","at":[0,64,0]}}.'
    ),
    "mistake.not_steps": (
        'steps is {value}; it must be a list such as [{{"skill":"goto","at":[0,64,0]}}].'
    ),
    "mistake.many_steps": "{count} steps is over the limit of {limit} a task.",
    "expected.whole": "a whole number",
    "expected.number": "a number",
    "expected.flag": "true or false",
    "expected.text": "text",
    "expected.list": "a list",
    "expected.object": "an object",
    "invalid.close": " Nearest valid: {names:join}.",
    "invalid.missing": "is required.",
    "invalid.type": "it must be {expected:note}.",
    "invalid.other": "{reason}.",
    "invalid.least": "the least allowed is {limit}.",
    "invalid.most": "the most allowed is {limit}.",
    "invalid.too_long": "its length is limited to {limit}.",
    "invalid.too_short": "its length must be at least {limit}.",
    "invalid.blank": "text is blank.",
    "invalid.field": "there is no such field.{close:note} The fields are: {known:join}.",
    "invalid.inner_field": "there is no such field; see mc_help.",
    "invalid.choice": "it must be one of {known:join}.{close:note}",
    "invalid.skill": "there is no such skill.{close:note}",
    "invalid.tool": "there is no such tool.{close:note}",
    "invalid.topic": "there is no such topic.{close:note}",
    "invalid.item": "there is no such item.{close:note}",
    "invalid.block": "there is no such block.{close:note}",
    "invalid.entity": "there is no such entity.{close:note}",
    "invalid.target": "there is no such block or entity.{close:note}",
    "invalid.mark": "there is no such mark in this dimension.{close:note}",
    "invalid.anchor": 'a place is [x,y,z], each a number or "~" or "~-3", or the name of a mark.',
    "invalid.coordinate": "that coordinate must be between -{limit} and {limit}.",
    "invalid.relative": 'evidence is read later, so its places cannot use "~".',
    "invalid.one_of": "give exactly one of {fields:join}.",
    "invalid.needs_field": "{field} needs {other}.",
    "invalid.needs": "it may list only earlier steps, numbered from 1.",
    "invalid.expect": (
        "it must be one of {{has:{{item,count}}}}, {{near,within?}}, {{block,at}}, "
        "{{holding:{{item}}}}."
    ),
    "invalid.sight": "distance is limited to {limit} without a direction.",
    "invalid.take": "give item with count, or at with all:true.",
    "invalid.not_mined": "no block drops it.",
    "invalid.not_placed": "it cannot be placed as a block.",
    "invalid.not_firm": "it is not a whole block that is safe to stand on.",
    "invalid.cells": "the shape is over the limit of {limit} cells.",
    "invalid.not_flat": "a rect's two corners must share x, y or z; otherwise use box.",
    "invalid.anchor_count": "a {shape} takes {count} anchors.",
    "invalid.amount": 'an amount is a whole number, or text such as ">=8" or "<=2".',
    "invalid.check": (
        "a check is {{at,is}}, {{box}} with one of count, all, air, sealed (and from?), {{inv}} "
        "or {{mark}}."
    ),
    "invalid.evidence": (
        "evidence is any check, or {{near,within?}}, {{box,entities}}, {{box,drops}}, {{health}} "
        "or {{food}}."
    ),
}
