# headrace test examples/orders --coverage
version: 1
flow: flow.json
tests:
  - name: reports the large orders
    input: { file: orders.csv }
    expect:
      Keep large orders:large:
        - attributes: { customer: Harbour Books, total: '222.0' }
        - attributes: { customer: Northwind Cycles, total: '747.0' }
        - attributes: { customer: The "Blue" Bakery, total: '124.0' }
      Report: 1
    snapshot: true

  - name: counts an order of exactly the minimum as large
    parameters: { minimum: 50 }
    input:
      content: |
        order,customer,country,placed,quantity,price
        1,At the limit,de,2026-11-02,2,25.00
        2,Just below,de,2026-11-02,1,49.99
    expect:
      CSV to JSON:success:
        records:
          - { order: 1, customer: At the limit, country: de, placed: '2026-11-02', quantity: 2, price: 25 }
          - { order: 2, customer: Just below, country: de, placed: '2026-11-02', quantity: 1, price: 49.99 }
      Report:
        content: |
          Orders of 50 or more
          Mon 02 Nov  DE  At the limit             50.0

  - name: rolls back an order that is not JSON
    input: { to: Read the order, content: not JSON }
    rollback: failure port "Failure"
    expect:
      Report: 0
