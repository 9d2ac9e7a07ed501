package org.apache.nifi.distributed.cache.client

interface Serializer<T> { void serialize(T value, OutputStream output) throws IOException }

interface Deserializer<T> { T deserialize(byte[] input) throws IOException }

interface DistributedMapCacheClient extends org.apache.nifi.controller.ControllerService {}
