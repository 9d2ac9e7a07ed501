declare module 'saxon-js' {
  const saxon: {
    transform(options: object): { readonly principalResult: string | null };
  };
  export default saxon;
}
