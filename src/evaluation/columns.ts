// The columns of each table, the same on the command line and in the report's CSV files.

const FIGURES = ["stratum", "model", "split", "precision", "recall", "f1"];
const INTERVALS = ["precision", "recall", "f1", "ap"].flatMap((measure) => [`${measure}_low`, `${measure}_high`]);

export const PAPER_COLUMNS = [...FIGURES, "tested", "wanted", "chosen"];
export const EVALUATION_COLUMNS = [...FIGURES, "ap", "origin", "tested", "wanted", ...INTERVALS, "chosen", "supports"];
export const CURVE_COLUMNS = ["stratum", "examples", "f1", "variance", "ap", "model"];
export const RELIABILITY_COLUMNS = ["stratum", "predicted", "observed", "low", "high", "tested", "wanted"];
