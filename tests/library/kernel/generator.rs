//! Random models that compile. Their shapes and sizes are chosen to reach each way in which the kernel runs moves.

use fastrand::Rng;

pub struct RandomModel {
    pub text: String,
    pub is_game: bool,
    /// Each operator's name, and how many values its two parameters have.
    pub operators: Vec<(String, [usize; 2])>,
}

type Rules = &'static [(&'static str, &'static [&'static str])];

/// Each word in capitals stands for one of its alternatives, of which the first ends soonest. `i` and `j` are in scope.
const RULES: Rules = &[
    ("DIGIT", &["1", "0", "2", "3"]),
    ("PLACE", &["i", "i", "j", "i mod N + 1", "(i + j) mod N + 1", "(i * 3 + DIGIT ) mod N + 1", "N + 1 - i"]),
    (
        "INDEX",
        &["PLACE", "at", "at mod N + 1", "at + j - 1", "free", "filled + 1", "( INT ) mod N + 1", "(at + i) mod N + 1"],
    ),
    (
        "TEST",
        &[
            "cell[ PLACE ] = DIGIT",
            "cell[ PLACE ] != DIGIT",
            "cell[ PLACE ] < 2",
            "lit[ PLACE ]",
            "not lit[ PLACE ]",
            "mark[ PLACE ] = none",
            "mark[ PLACE ] != 2",
            "at != PLACE",
            "cell[ PLACE ] in {0, 2}",
        ],
    ),
    (
        "PLAIN",
        &[
            "TEST",
            "TEST and TEST",
            "TEST and TEST",
            "( TEST or TEST ) and TEST",
            "cell[ PLACE ] != cell[ PLACE ]",
            "( forall k in 1..N: k < i => cell[k] != cell[i] or lit[k] )",
            "( exists k in 1..3: cell[(i + k) mod N + 1] = DIGIT and TEST )",
            "not lined_up",
            "fuel > 7",
        ],
    ),
    (
        "BOOL",
        &[
            "TEST",
            "PLAIN",
            "INT < INT",
            "INT = INT",
            "INT != INT",
            "( BOOL or BOOL )",
            "BOOL and BOOL",
            "( BOOL => BOOL )",
            "( ( BOOL ) <=> ( BOOL ) )",
            "lit[ INDEX ]",
            "mark[ INDEX ] != none",
            "REAL < REAL",
            "INT in {1, 5, 700, 90_000, -3}",
            "( if BOOL then BOOL else BOOL )",
            "( forall k in 1..filled: mark[k] != j and abs(mark[k] - j) != filled + 1 - k )",
        ],
    ),
    (
        "INT",
        &[
            "DIGIT",
            "cell[ PLACE ]",
            "cell[ INDEX ]",
            "fuel",
            "at",
            "filled",
            "( INT + INT )",
            "( INT - INT )",
            "INT * INT",
            "( INT div (j + 1) )",
            "( INT mod (1 + at) )",
            "( fuel div (cell[i] + DIGIT ) )",
            "min( INT , INT )",
            "max( INT , INT )",
            "abs( INT - 2)",
            "xor(fuel, at)",
            "pow(cell[i], at mod 4)",
            "round( REAL )",
            "floor( REAL )",
            "( if BOOL then INT else INT )",
            "[ INT , 4, INT , fuel, 1, at][(cell[i] + at) mod 6 + 1]",
            "TABLE[fuel]",
            "first(k for k in 1..N where k = N or cell[k] > (at + k) mod 4)",
            "round(max(fuel / 7, sqrt(fuel * at)) - min(fuel / 9, 2.5 * at))",
            "sum(cell[k] * k for k in 1..N)",
            "count(lit[k] and cell[k] = DIGIT for k in 1..N)",
            "( sum(TABLE[k] mod (at + 1) for k in 0..1099 where k < fuel) mod 7 )",
            "first(k for k in 0..1099 where k = 1099 or TABLE[k] = fuel mod 50 + i)",
        ],
    ),
    (
        "REAL",
        &[
            "0.5",
            "INT / 4",
            "sqrt(fuel + at)",
            "( REAL + REAL )",
            "REAL * REAL",
            "min( REAL , REAL )",
            "abs( REAL - 3)",
        ],
    ),
    (
        "STORE",
        &[
            "cell[ PLACE ] := DIGIT",
            "lit[i] := not lit[i]",
            "lit[ PLACE ] := true",
            "mark[i] := j mod 3 + 1",
            "mark[i] := none",
            "at := PLACE",
            "if TEST { cell[i] := DIGIT } else { lit[i] := false }",
            "for n in 1..2 where PLAIN { lit[(i + n) mod N + 1] := true }",
            "lit[i] := ( PLAIN )",
            "cell[i] := cell[ PLACE ]",
        ],
    ),
    (
        "EFFECT",
        &[
            "STORE",
            "cell[ INDEX ] := ( INT ) mod 4",
            "cell[at] := cell[ INDEX ]",
            "mark[ INDEX ] := j mod 3 + 1",
            "lit[ INDEX ] := ( BOOL )",
            "fuel := ( INT ) mod 1100",
            "fuel += 1",
            "at := INDEX",
            "if BOOL { EFFECT }",
            "for k in 1..N { cell[k] := cell[(k + i) mod N + 1] }",
        ],
    ),
    ("RISK", &["mark[i] > 1", "6 div cell[ PLACE ] > 2", "cell[at + i] < 3", "( TEST or mark[ PLACE ] < 3 )"]),
    ("COST", &["", "", "cost j", "cost cell[i] + 1", "cost abs( INT )", "cost abs( REAL )"]),
    (
        "BODY",
        &[
            "require PLAIN STORE",
            "require PLAIN require PLAIN STORE then STORE COST",
            "require BOOL EFFECT COST",
            "require TEST require BOOL EFFECT then EFFECT COST",
            "EFFECT then require BOOL EFFECT",
            "for k in 1..i { cell[k] := cell[i + 1 - k] }",
            "require TEST and filled < N require BOOL mark[filled + 1] := j mod 3 + 1",
            "require lit[free] or TEST cell[free] := j mod 4 then EFFECT",
        ],
    ),
    (
        "RULE",
        &[
            "",
            "",
            "constraint forall k in 1..N - 1: not (lit[k] and lit[k + 1] and cell[k] = 3)",
            "constraint distinct(mark[k] for k in 1..3) and sum(cell) < 2 * N + 3",
            "assert not (lit[1] and lit[2] and at = 2)",
        ],
    ),
    (
        "ESTIMATE",
        &[
            "sum(abs(cell[k] - k mod 4) for k in 1..N)",
            "count(lit) + sum(cell)",
            "count(abs(cell[k] - cell[k + 1]) > 1 for k in 1..N - 1)",
            "sum(abs(cell[k] - 2 * cell[k mod N + 1]) for k in 1..N where lit[k])",
            "abs( INT )",
            "abs( REAL )",
            "INT",
        ],
    ),
];

pub fn random_model(seed: u64) -> RandomModel {
    let mut rng = Rng::with_seed(seed);
    let (size, is_game) = ([4, 6, 9, 14, 40][rng.usize(..5)], rng.u8(..3) == 0);
    let padding = [1, 1, 1, 37, 1100][rng.usize(..5)];
    let mut text = format!(
        "{players}
        const N = {size}
        const TABLE = [k * k mod 53 for k in 0..1099]
        state at: 1..N = 1
        state cell[k in 1..N]: 0..3 = k * {stride} mod 3
        state padding[1..{padding}]: bool = true
        state lit[k in 1..N]: bool = k mod 3 = 0
        state mark[1..N]: 1..3? = none
        state fuel: 0..1099 = 20
        def filled = count(mark[k] != none for k in 1..N)
        def free = first(k for k in 1..N where k = N or cell[k] = 0)
        def lined_up = exists k in 1..N - 2: cell[k] = 1 and cell[k + 1] = 1 and not lit[k + 2]
        {rule}\n",
        players = if is_game { "players A, B" } else { "" },
        stride = rng.u8(1..3),
        rule = expand(&mut rng, "RULE", 1),
    );
    let mut operators = Vec::new();
    for name in ["one", "two", "three"].into_iter().take(rng.usize(1..=3)) {
        let mut counts = [rng.usize(1..=size), rng.usize(1..=3)];
        let (mut body, mut more) = (expand(&mut rng, "BODY", 4), "");
        if rng.u8(..3) == 0 {
            body = expand(&mut rng, "require i = 2 and TEST and TEST => RISK", 2) + " " + &body;
        }
        if is_game {
            body +=
                ["", " then if turn = A { lit[i] := true }", " then if lit[i] and at = 1 { again }"][rng.usize(..3)];
        }
        if rng.u8(..12) == 0 {
            counts = [1, 1];
            (body, more) = (format!("require TABLE[m] = fuel mod 53 {body} then fuel := m"), ", m in 0..599");
        } else {
            operators.push((name.to_owned(), counts));
        }
        text += &format!("operator {name}(i in 1..{}, j in 1..{}{more}) {{ {body} }}\n", counts[0], counts[1]);
    }
    let mut closed = |symbol: &str| format!("(let (i, j) = (2, 1): {})", expand(&mut rng, symbol, 3));
    text += &if is_game {
        let (ends, worth) = (closed("PLAIN and PLAIN and BOOL"), closed("REAL"));
        let rule = ["win opponent", "score fuel - at for turn"][seed as usize % 2];
        let late = ["", "", "draw when fuel = 21\n"][seed as usize % 3];
        format!("{rule} when at > 1 and {ends}\ndraw when stuck\n{late}evaluation guess for turn = {worth}")
    } else {
        format!("goal {}\nheuristic guess = {}", closed("BOOL"), closed("ESTIMATE"))
    };
    RandomModel { text, is_game, operators }
}

fn expand(rng: &mut Rng, pattern: &str, depth: u32) -> String {
    let words = pattern.split(' ').map(|word| match RULES.iter().find(|(symbol, _)| *symbol == word) {
        Some((symbol, choices)) => {
            let ends_anyway = ["DIGIT", "PLACE", "TEST"].contains(symbol);
            let choice = if depth == 0 && !ends_anyway { 0 } else { rng.usize(..choices.len()) };
            expand(rng, choices[choice], depth.saturating_sub(1))
        }
        None => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}
