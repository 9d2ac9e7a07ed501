export * from '@headrace/pipeline/builder';
