// The package ships no types. These are the parts in use.
declare module "jstat" {
  const jStat: {
    normal: { inv(probability: number, mean: number, deviation: number): number };
    chisquare: { cdf(value: number, freedom: number): number };
    centralF: {
      cdf(value: number, numeratorFreedom: number, denominatorFreedom: number): number;
      inv(probability: number, numeratorFreedom: number, denominatorFreedom: number): number;
    };
  };
  export default jStat;
}
