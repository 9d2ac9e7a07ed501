import java.util.Set;
import org.apache.nifi.flow.VersionedProcessGroup;
import org.apache.nifi.flow.VersionedProcessor;
import org.apache.nifi.registry.bucket.Bucket;
import org.apache.nifi.registry.client.NiFiRegistryClientConfig;
import org.apache.nifi.registry.client.impl.JerseyNiFiRegistryClient;
import org.apache.nifi.registry.extension.bundle.BundleVersionFilterParams;
import org.apache.nifi.registry.flow.VersionedFlow;
import org.apache.nifi.registry.flow.VersionedFlowSnapshot;
import org.apache.nifi.registry.flow.VersionedFlowSnapshotMetadata;

/** Drives the registry at the given URL with NiFi's own client, and prints what that reads back. */
public class JavaClientCheck {
    public static void main(String[] args) throws Exception {
        var config = new NiFiRegistryClientConfig.Builder().baseUrl(args[0]).build();
        var client = new JerseyNiFiRegistryClient.Builder().config(config).build();

        var bucket = new Bucket();
        bucket.setName("java");
        var bucketId = client.getBucketClient().create(bucket).getIdentifier();
        var flow = new VersionedFlow();
        flow.setName("Orders");
        flow.setBucketIdentifier(bucketId);
        var flowId = client.getFlowClient().create(flow).getIdentifier();

        var snapshots = client.getFlowSnapshotClient();
        for (int version = 1; version <= 2; version++) {
            snapshots.create(snapshot(bucketId, flowId, version));
        }

        System.out.println("can write: " + client.getBucketClient().getAll().get(0).getPermissions().getCanWrite());
        System.out.println("count: " + client.getFlowClient().getByBucket(bucketId).get(0).getVersionCount());
        System.out.println("item: " + client.getItemsClient().getAll().get(0).getName());
        snapshots.getSnapshotMetadata(bucketId, flowId).forEach(each -> System.out.println("listed: " + each.getComments()));
        System.out.println("first: " + processorName(snapshots.get(bucketId, flowId, 1)));
        System.out.println("latest: " + processorName(snapshots.getLatest(flowId)));
        var group = client.getFlowClient().diff(bucketId, flowId, 1, 2).getComponentDifferenceGroups().iterator().next();
        System.out.println("difference: " + group.getDifferences().iterator().next().getDifferenceType());
        System.out.println("user: " + client.getUserClient().getAccessStatus().getIdentity());
        var nar = client.getBundleVersionClient().getBundleVersions(BundleVersionFilterParams.empty()).get(0);
        var content = client.getBundleVersionClient().getBundleVersionContent(nar.getBundleId(), nar.getVersion());
        System.out.println("bundle: " + new String(content.readAllBytes()));
        System.out.println("deleted: " + client.getFlowClient().delete(bucketId, flowId).getName());
    }

    static VersionedFlowSnapshot snapshot(String bucketId, String flowId, int version) {
        var metadata = new VersionedFlowSnapshotMetadata();
        metadata.setBucketIdentifier(bucketId);
        metadata.setFlowIdentifier(flowId);
        metadata.setVersion(version);
        metadata.setComments("comment " + version);
        var processor = new VersionedProcessor();
        processor.setIdentifier("step");
        processor.setName("step " + version);
        var contents = new VersionedProcessGroup();
        contents.setProcessors(Set.of(processor));
        var snapshot = new VersionedFlowSnapshot();
        snapshot.setSnapshotMetadata(metadata);
        snapshot.setFlowContents(contents);
        return snapshot;
    }

    static String processorName(VersionedFlowSnapshot snapshot) {
        return snapshot.getFlowContents().getProcessors().iterator().next().getName();
    }
}
