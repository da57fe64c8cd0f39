export const TUNE: Record<string, number> = JSON.parse(process.env.TUNE ?? "{}");
export const T = (name: string, value: number): number => TUNE[name] ?? value;
