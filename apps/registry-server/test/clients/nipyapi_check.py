"""Drives a registry with nipyapi: nipyapi_check.py URL FLOW_FILE OTHER_FLOW_FILE [ADMIN_PASSWORD CA_FILE]"""
import sys

import nipyapi
from nipyapi import registry, security, versioning

url, first_file, second_file, *login = sys.argv[1:]
nipyapi.config.registry_config.host = url + "/nifi-registry-api"
if login:
    password, nipyapi.config.registry_config.ssl_ca_cert = login
    assert security.service_login("registry", "admin", password)
    assert registry.AccessApi().get_access_status().identity == "admin"
assert nipyapi.system.get_registry_version_info()

bucket = versioning.create_registry_bucket("python")
assert versioning.get_registry_bucket("python").identifier == bucket.identifier
try:
    versioning.create_registry_bucket("python")
    raise AssertionError("A bucket's name was taken twice")
except ValueError as error:
    assert "already exists" in str(error)

first = versioning.import_flow_version(bucket.identifier, file_path=first_file, flow_name="Orders")
flow = versioning.get_flow_in_bucket(bucket.identifier, "Orders")
ids = (bucket.identifier, flow.identifier)
versioning.import_flow_version(bucket.identifier, file_path=second_file, flow_id=flow.identifier)
flow = versioning.get_flow_in_bucket(bucket.identifier, "Orders")
assert versioning.create_flow_version(flow, first).snapshot_metadata.version == 3

assert [each.version for each in versioning.list_flow_versions(*ids)] == [3, 2, 1]
assert len(versioning.get_flow_version(*ids, version="2").flow_contents.processors) == 6
assert len(versioning.get_latest_flow_ver(*ids).flow_contents.processors) == 5
assert "Keep rejects" in versioning.export_flow_version(*ids, version="2")
assert [each.name for each in versioning.list_flows_in_bucket(bucket.identifier)] == ["Orders"]
difference = registry.BucketFlowsApi().get_flow_diff(*ids, 1, 2)
assert "Keep rejects" in [group.component_name for group in difference.component_difference_groups]

if login:
    user = security.create_service_user("reader", service="registry")
    group = security.create_service_user_group("readers", service="registry", users=[user])
    resource = "/buckets/" + bucket.identifier
    policy = security.get_access_policy_for_resource(resource, "read", service="registry", auto_create=True)
    policy = security.add_user_to_access_policy(user, policy, service="registry")
    policy = security.add_user_group_to_access_policy(group, policy, service="registry")
    assert [each.identity for each in policy.users + policy.user_groups] == ["reader", "readers"]
    security.remove_service_user(user, service="registry")
    assert [each.identity for each in security.list_service_users("registry")] == ["admin"]

versioning.delete_registry_bucket(bucket)
assert versioning.list_registry_buckets() == []
print("ok")
