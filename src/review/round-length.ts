/** The workbench retrains after every verdict, but counts a new round only after so many. */
export const VERDICTS_PER_ROUND = 50;
