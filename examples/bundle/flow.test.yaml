version: 1
flow: flow.json
components: src/index.ts
tests:
  - name: adds the tax of the country
    input:
      - json: { country: de, cents: 1000 }
      - json: { country: xx, cents: 1000 }
    expect:
      Taxed:
        - json: { country: de, cents: 1000, tax: 190 }
      Rejected:
        - attributes: { headrace.failure: There is no rate for "xx". }
