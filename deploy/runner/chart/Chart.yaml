apiVersion: v2
name: headrace
description: Runs one NiFi flow or pipeline, as a Deployment, a Job or a CronJob.
type: application
version: 0.1.0
