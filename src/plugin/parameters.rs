//! LLVM's syntax for a pass with parameters: `name<flag;no-flag;key=value>`.

use std::str::FromStr;

/// A pass as a pipeline names it.
pub struct Request<'t> {
    pub name: &'t str,
    pub parameters: Parameters<'t>,
}

impl<'t> Request<'t> {
    /// Every name also answers with `sp-` before it, since a built-in pass wins over a plugin's.
    pub fn parse(text: &'t str) -> Option<Self> {
        const PRINTER: &str = "print<buffer-access>";
        let text = text.strip_prefix("sp-").unwrap_or(text);
        let (name, list) = match text.split_once('<') {
            Some((name, rest)) => (name, rest.strip_suffix('>')?),
            None => (text, ""),
        };
        let mut given: Vec<&str> =
            list.split(';').filter(|parameter| !parameter.is_empty()).collect();
        let is_printer = name == "print" && given.first() == Some(&"buffer-access");
        given.drain(..usize::from(is_printer));
        Some(Self {
            name: if is_printer { PRINTER } else { name },
            parameters: Parameters { given, valid: Vec::new(), mistake: None },
        })
    }
}

/// A pass asks for each parameter that it has. That is also how an error can list them.
pub struct Parameters<'t> {
    given: Vec<&'t str>,
    valid: Vec<String>,
    mistake: Option<String>,
}

impl<'t> Parameters<'t> {
    /// Removes every parameter that `read` accepts. The last one counts.
    fn take<T>(&mut self, usage: String, read: impl Fn(&'t str) -> Option<T>) -> Option<T> {
        self.valid.push(usage);
        let last = self.given.iter().rev().find_map(|parameter| read(parameter));
        self.given.retain(|parameter| read(parameter).is_none());
        last
    }

    fn value(&mut self, key: &str, usage: &str) -> Option<&'t str> {
        self.take(format!("{key}={usage}"), |parameter| {
            parameter.strip_prefix(key)?.strip_prefix('=')
        })
    }

    /// `name` or `no-name`.
    pub fn flag(&mut self, name: &str, default: bool) -> bool {
        let read = |parameter: &str| {
            (parameter.strip_prefix("no-").unwrap_or(parameter) == name)
                .then_some(parameter == name)
        };
        self.take(format!("[no-]{name}"), read).unwrap_or(default)
    }

    pub fn number<T: FromStr>(&mut self, key: &str, default: T) -> T {
        let Some(text) = self.value(key, "N") else { return default };
        text.parse().unwrap_or_else(|_| {
            self.reject(format!("{key} takes a whole number, not '{text}'"));
            default
        })
    }

    /// A `key=word` that must be given.
    pub fn choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> T {
        let words = choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join("|");
        let given = self.value(key, &words);
        choices.iter().find(|choice| Some(choice.0) == given).map(|choice| choice.1).unwrap_or_else(
            || {
                self.reject(given.map_or(format!("{key} is required"), |word| {
                    format!("'{word}' is not a {key}")
                }));
                choices[0].1
            },
        )
    }

    /// The parameters as they were written.
    pub fn given(&self) -> Vec<&'t str> {
        self.given.clone()
    }

    pub fn reject(&mut self, mistake: String) {
        self.mistake.get_or_insert(mistake);
    }

    /// The first mistake, with the parameters that `pass` has.
    pub fn finish(self, pass: &str) -> Result<(), String> {
        let Some(mistake) = self
            .given
            .first()
            .map(|unknown| format!("unknown parameter '{unknown}'"))
            .or(self.mistake)
        else {
            return Ok(());
        };
        let valid = if self.valid.is_empty() {
            "it has no parameters".into()
        } else {
            format!("valid parameters: {}", self.valid.join(", "))
        };
        Err(format!("{pass}: {mistake}; {valid}"))
    }
}
