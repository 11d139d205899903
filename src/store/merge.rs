//! Joining two versions of a step's progress.

use serde_json::Value;

/// Progress only grows, so the join has all that either version has: flags are or-ed, counts take the larger, and
/// lists are united. It works on JSON, so that fields from another release survive too.
pub fn merge_progress(ours: &Value, theirs: &Value) -> Value {
    match (ours, theirs) {
        (&Value::Bool(ours), &Value::Bool(theirs)) => (ours || theirs).into(),
        (Value::Number(a), Value::Number(b)) if b.as_f64() > a.as_f64() => theirs.clone(),
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.iter().chain(theirs.iter().filter(|item| !ours.contains(item))).cloned().collect()
        }
        (Value::Object(ours), Value::Object(theirs)) => {
            let mut fields = theirs.clone();
            for (name, value) in ours {
                let merged = theirs.get(name).map_or_else(|| value.clone(), |other| merge_progress(value, other));
                fields.insert(name.clone(), merged);
            }
            fields.into()
        }
        _ => ours.clone(),
    }
}
