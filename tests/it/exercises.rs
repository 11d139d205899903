//! Grading: other ways of writing a right answer pass, and wrong ones fail with their diagnosis.

use shadebook::compiler::{NoIncludes, Source};
use shadebook::course::{Course, Diagnosis, Exercise, Failure, Verdict};
use shadebook::language::Language::{Chinese, English};

fn exercise<'a>(course: &'a Course, step: &str) -> &'a Exercise {
    course.find(step).unwrap().exercise.as_ref().unwrap()
}

fn grade(step: &str, from: fn(&Exercise) -> &Source, edits: &[(&str, &str)]) -> Verdict {
    let course = Course::built_in();
    let exercise = exercise(&course, step);
    let text = edits.iter().fold(from(exercise).text.to_string(), |text, (old, new)| {
        assert!(text.contains(old), "{step} has no {old}");
        text.replace(old, new)
    });
    exercise.grade(&Source::new("answer.shader", text), &NoIncludes).unwrap()
}

fn failure(step: &str, old: &str, new: &str) -> Failure {
    match grade(step, |exercise| &exercise.solution, &[(old, new)]) {
        Verdict::Differs(failure) => *failure,
        verdict => panic!("{step} with {new}: {}", verdict.message(English)),
    }
}

/// For each exercise, its starter's edits into an answer that shares little with the solution.
const RIGHT: &[(&str, &[(&str, &str)])] = &[
    ("27.2", &[("// Change uv here.", "uv = float2(_Shift, 0) + uv * float2(-1, 1);")]),
    (
        "27.4",
        &[
            (
                "// Turn uv here.",
                "float2 p = (uv - 0.5) * float2(_Aspect, 1);
                 float angle = atan2(p.y, p.x) + _Theta + _Spin * _Time.z / 2;
                 uv = length(p) * float2(cos(angle) / _Aspect, sin(angle)) + 0.5;",
            ),
            ("// Trim here.", "color *= step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5);"),
        ],
    ),
    ("28.2", &[("// Move uv here.", "uv.y += sin(_Time.w - 10 * uv.x + UNITY_PI / 2) * uv.x * _Amplitude;")]),
    (
        "28.4",
        &[
            ("= 6", "= 1"),
            (
                "float2 uv = i.uv;",
                "float strength = 0.5 - 0.5 * sin(6.2831853 * _Time.y / _Duration);
                 float2 ray = i.uv - 0.5;
                 float2 uv = i.uv + normalize(ray) * strength * 0.03 * cos(4 * _Time.y - 24 * length(ray));",
            ),
        ],
    ),
    (
        "29.1",
        &[(
            "return fixed4(before, 1);",
            "float t = min((_Time.y - _StartTime) / _Duration, 1) * 2 - 1;
             return fixed4((t < 0 ? before : after) * abs(t), 1);",
        )],
    ),
    (
        "29.2",
        &[
            (
                "float fade = 1;",
                "float t = _Time.y - _StartTime, done = clamp(t / _Duration, 0, 1), r = 2 * distance(i.uv, 0.5);
                 float x = saturate((r - 1.4 * done) / max(1.1 * done, 1e-6));
                 float fade = x * x * (3 - 2 * x);",
            ),
            ("float2 uv = i.uv;", "float2 uv = i.uv + (i.uv - 0.5) / r * 0.06 * (1 - done) * cos(12 * r - 4 * t);"),
        ],
    ),
    ("30.1", &[("// Move pos here.", "pos += float3(1, 0, 0) * sin(_Time.y) * _Lean * (pos.y * 100 + 1) / 100;")]),
    ("30.2", &[("// Move pos here.", "pos *= 1 + (0.5 + 0.5 * sin(_Time.y)) * (_Radius / length(pos * 100) - 1);")]),
    (
        "31.1",
        &[(
            "float specular = 0;",
            "float3 halfway = l + normalize(UnityWorldSpaceViewDir(i.world));
             float specular = pow(max(dot(halfway, n) / length(halfway), 0), _Shininess);",
        )],
    ),
    (
        "31.2",
        &[(
            "o.diffuse = 1;",
            "float3 n = normalize(mul(unity_ObjectToWorld, float4(v.normal * (1 - delta) + outwards * delta, 0)).xyz);
             o.diffuse = _LightColor0 * saturate(dot(_WorldSpaceLightPos0.xyz, n));",
        )],
    ),
    (
        "32.2",
        &[(
            "return gradientNoise(p);",
            "float total = 0;
             int k = 0;
             while (k < octaves) { total += abs(gradientNoise(p)) * exp2(-k++); p = 0.37 + 2 * float3(p.y, p.z, p.x); }
             return total;",
        )],
    ),
    (
        "32.5",
        &[
            ("sum += weight", "p += float3(0, -_Time.y, 0) * _Speed; sum += weight"),
            ("ClipPos(v.vertex)", "ClipPos(v.vertex.xyz * (1 + 2 * _Height * (turbulence(o.p, 2) - 0.3)))"),
            ("= turbulence(i.p, 5)", "= tex2Dlod(_Ramp, float4(2 * _Heat / exp(8 * turbulence(i.p, 5)), 0, 0, 0))"),
        ],
    ),
];

#[test]
fn a_differently_written_right_answer_passes_each_exercise() {
    let course = Course::built_in();
    let exercises = course.steps().filter(|step| step.exercise.is_some()).map(|step| &*step.number);
    assert!(exercises.eq(RIGHT.iter().map(|(step, _)| *step)));
    for (step, edits) in RIGHT {
        let verdict = grade(step, |exercise| &exercise.starter, edits);
        assert!(matches!(verdict, Verdict::Passed), "{step}: {}", verdict.message(English));
    }
}

#[test]
fn near_misses_fail() {
    let misses = [
        ("27.2", "1 - uv.x + _Shift", "1 - uv.x + _Shift / 2"),
        ("27.4", "uv.y *= _Aspect;", ""),
        ("27.4", "_Theta + _Spin * _Time.y", "_Spin * (_Theta + _Time.y)"),
        ("28.2", "cos(", "sin("),
        ("28.4", "* 0.03", "* 0.028"),
        ("28.4", "UNITY_TWO_PI", "UNITY_PI"),
        ("29.1", "saturate(1 - 2 * delta)", "1 - delta"),
        ("29.2", "2.5 * delta", "2.4 * delta"),
        ("29.2", "tex2D(_TextureB, uv)", "tex2D(_TextureB, i.uv)"),
        ("30.1", "_SinTime.w", "_SinTime.y"),
        ("30.2", "* 0.01", "* 0.011"),
        ("31.1", "normalize(_WorldSpaceCameraPos - i.world)", "normalize(_WorldSpaceCameraPos)"),
        ("31.2", "max(0, dot(n, l))", "abs(dot(n, l))"),
        ("31.2", "* _LightColor0.rgb", "* fixed3(1, 0.957, 0.839)"),
        ("32.2", "octave < octaves", "octave <= octaves"),
        ("32.5", "v.normal * height", "v.normal * -height"),
    ];
    for (step, old, new) in misses {
        let Failure { expected, actual, .. } = failure(step, old, new);
        assert_ne!(expected, actual, "{step} with {new}");
    }
}

#[test]
fn diagnoses_are_named() {
    let no_effect = |name: &str| Diagnosis::NoEffect(name.into());
    let diagnoses = [
        ("27.4", "tex2D(_MainTex, uv)", "tex2D(_MainTex, float2(uv.x, 1 - uv.y))", Diagnosis::Flipped),
        ("27.4", "i.uv - 0.5", "float2(1 - i.uv.x, i.uv.y) - 0.5", Diagnosis::Mirrored),
        ("28.4", "tex2D(_MainTex, uv)", "tex2D(_MainTex, float2(1 - uv.x, uv.y))", Diagnosis::Mirrored),
        ("29.2", "(after, before,", "(before, after,", Diagnosis::Swapped("_TextureA".into(), "_TextureB".into())),
        ("27.4", "= _Aspect", "= 4.0 / 3", no_effect("_Aspect")),
        ("28.4", "float _Duration;", "static const float _Duration = 6;", no_effect("_Duration")),
        ("29.2", "_Time.y - _StartTime", "_Time.y", no_effect("_StartTime")),
        ("29.2", "tex2D(_TextureB", "tex2D(_TextureA", no_effect("_TextureB")),
        ("31.2", "* _Radius", "", no_effect("_Radius")),
        ("30.2", "_SinTime.w", "0.0", Diagnosis::IgnoresTime),
        ("31.2", "_WorldSpaceLightPos0.xyz", "float3(0.321, 0.766, -0.557)", Diagnosis::IgnoresLight),
    ];
    for (step, old, new, diagnosis) in diagnoses {
        assert_eq!(failure(step, old, new).diagnosis, Some(diagnosis), "{step} with {new}");
    }

    let backwards = failure("27.4", "mul(rotation, uv)", "mul(uv, rotation)").diagnosis.unwrap();
    assert!(
        backwards.message(English).contains("turning the wrong way") && backwards.message(Chinese).contains("转反")
    );
    assert_eq!(failure("28.4", "len * 12", "len * 13").diagnosis, None);
}

#[test]
fn a_failure_leads_back_to_its_frame() {
    let failure =
        failure("28.4", "fmod(_Time.y, _Duration)", "fmod(_Time.y, max(_Duration, 6) + 0.01) * (_Duration > 3)");
    assert!(failure.message(English).starts_with("At time 1.9 s, _Duration = 2.5, "), "{}", failure.message(English));

    let course = Course::built_in();
    let mut scene = exercise(&course, "28.4").spec.scene(failure.scene.size);
    failure.patch.apply(&mut scene);
    assert_eq!(scene, failure.scene);
}

#[test]
fn an_answer_that_does_not_run_is_reported_at_its_line() {
    for broken in ["float2 uv = i.uv", "float2 uv = i.uv; while (uv.x < 2) uv.y += 1;"] {
        let verdict = grade("28.4", |exercise| &exercise.starter, &[("float2 uv = i.uv;", broken)]);
        assert!(matches!(verdict, Verdict::Broken(_)) && verdict.message(English).starts_with("answer.shader:"));
    }
}
