//! Splits a header into tokens, leaving out comments and preprocessor lines.

use std::{rc::Rc, sync::LazyLock};

use regex_lite::Regex;

use super::Header;

#[derive(Debug)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) line: usize,
    pub(super) follows_space: bool,
    pub(super) conditions: Rc<Vec<String>>,
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//[^\n]*|/\*(?s:.*?)\*/|#(?:\\\r?\n|[^\n])*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|::|\S"#)
        .expect("the pattern is valid")
});

/// Returns the tokens, and notes includes and `#pragma once` in `header`.
pub(super) fn tokenize<'a>(source: &'a str, header: &mut Header) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut conditions = Rc::new(Vec::new());
    let (mut line, mut previous_start, mut previous_end) = (1, 0, 0);
    for found in TOKEN.find_iter(source) {
        line += source[previous_start..found.start()].matches('\n').count();
        let text = found.as_str();
        if let Some(directive) = text.strip_prefix('#') {
            read_directive(directive.trim(), header, Rc::make_mut(&mut conditions));
        } else if !text.starts_with("//") && !text.starts_with("/*") {
            tokens.push(Token {
                text,
                line,
                follows_space: found.start() > previous_end,
                conditions: conditions.clone(),
            });
            previous_end = found.end();
        }
        previous_start = found.start();
    }
    tokens
}

fn read_directive(directive: &str, header: &mut Header, conditions: &mut Vec<String>) {
    let (word, rest) = directive.split_once(char::is_whitespace).unwrap_or((directive, ""));
    let rest = rest.split("//").next().unwrap_or_default().trim();
    match word {
        "pragma" => header.has_pragma_once |= rest == "once",
        "include" => header.includes.push(rest.trim_matches(['"', '<', '>']).to_owned()),
        "if" => conditions.push(rest.to_owned()),
        "ifdef" => conditions.push(format!("defined({rest})")),
        "ifndef" => conditions.push(format!("!defined({rest})")),
        "else" | "elif" => {
            if let Some(last) = conditions.last_mut() {
                *last = if word == "else" { format!("!({last})") } else { format!("!({last}) && ({rest})") };
            }
        }
        "endif" => drop(conditions.pop()),
        _ => {}
    }
}

/// Returns the tokens as source text on one line.
pub(super) fn join(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(token.text);
    }
    text
}

/// Returns the index of the first of `wanted` that is outside all brackets.
pub(super) fn find(tokens: &[Token], wanted: &[&str]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        let is_match = depth == 0 && wanted.contains(&token.text);
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        is_match
    })
}

/// Splits a list at its commas, keeping template arguments together.
pub(super) fn split_list<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let (mut depth, mut angle_depth, mut in_value) = (0, 0, false);
    let is_separator = |token: &Token| {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            // After `=`, an angle bracket is more likely a shift than a template.
            "=" if depth == 0 => in_value = true,
            "<" if !in_value => angle_depth += 1,
            ">" if !in_value => angle_depth -= 1,
            "," if depth == 0 && angle_depth == 0 => {
                in_value = false;
                return true;
            }
            _ => {}
        }
        false
    };
    tokens.split(is_separator).filter(|item| !item.is_empty()).collect()
}
