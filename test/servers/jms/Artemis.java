import java.util.Set;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager;

/** Arguments: the data folder and the port. It admits guests, and any user with the password `broker-password`. */
public class Artemis {
  public static void main(String[] args) throws Exception {
    var settings = new ConfigurationImpl();
    settings.setBrokerInstance(new java.io.File(args[0]));
    settings.setJournalType(JournalType.NIO).setJournalFileSize(1 << 20).setJournalDatasync(false);
    settings.setJMXManagementEnabled(false).setMaxDiskUsage(-1);
    settings.addAddressSetting("missing.#", new AddressSettings().setAutoCreateQueues(false).setAutoCreateAddresses(false));
    settings.addAcceptorConfiguration("all", "tcp://127.0.0.1:" + args[1]);
    var users = new ActiveMQSecurityManager() {
      public boolean validateUser(String user, String password) {
        return user == null || "broker-password".equals(password);
      }

      public boolean validateUserAndRole(String user, String password, Set<Role> roles, CheckType check) {
        return validateUser(user, password);
      }
    };
    ActiveMQServers.newActiveMQServer(settings, null, users, true).start();
    Thread.currentThread().join();
  }
}
