# Written by headrace test --update.
version: 1
tests:
  reports the large orders:
    Report:
      - attributes:
          RouteOnAttribute.Route: large
          filename: orders.csv
          fragment.count: '6'
          fragment.identifier: (uuid 1)
          merge.count: '3'
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/json
          path: ./
          record.count: '6'
          segment.original.filename: orders.csv
        content: |
          Orders of 100 or more
          Mon 02 Nov  DE  Harbour Books            222.0
          Tue 03 Nov  FR  Northwind Cycles         747.0
          Thu 05 Nov  DE  The "Blue" Bakery        124.0
