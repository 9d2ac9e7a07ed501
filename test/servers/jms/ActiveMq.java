import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** Arguments: the data folder, a port for OpenWire alone, and a port for all protocols. */
public class ActiveMq {
  public static void main(String[] args) throws Exception {
    var store = new KahaDBPersistenceAdapter();
    store.setDirectory(new java.io.File(args[0], "store"));
    store.setJournalMaxFileLength(4 << 20);
    store.setJournalDiskSyncStrategy("never");
    var broker = new BrokerService();
    broker.setDataDirectory(args[0]);
    broker.setPersistenceAdapter(store);
    broker.setUseJmx(false);
    broker.setAdvisorySupport(false);
    broker.addConnector("tcp://127.0.0.1:" + args[1]);
    broker.start();
    // Added last, so that the port opens only when the broker is ready.
    broker.startTransportConnector(broker.addConnector("auto://127.0.0.1:" + args[2] + "?transport.transformer=jms"));
    broker.waitUntilStopped();
  }
}
