import jakarta.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;

/** Over OpenWire, prints a message of the queue `to-java`, and sends one of each kind to `from-java`. */
public class JavaClient {
  public static void main(String[] args) throws Exception {
    try (var connection = new ActiveMQConnectionFactory(args[0]).createConnection()) {
      connection.start();
      var session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
      var got = (TextMessage) session.createConsumer(session.createQueue("to-java")).receive(60_000);
      System.out.println(String.join("|", got.getText(), got.getJMSCorrelationID(), got.getJMSType(), "" + got.getJMSReplyTo(),
          "" + got.getJMSPriority(), "" + got.getJMSDeliveryMode(), "" + (Long) got.getObjectProperty("big")));

      var text = session.createTextMessage("gr\u00fc\u00df");
      text.setJMSCorrelationID("order-1");
      text.setJMSType("greeting");
      text.setJMSReplyTo(session.createQueue("answers"));
      text.setLongProperty("big", 9007199254740993L);
      text.setDoubleProperty("ratio", 1);
      text.setBooleanProperty("flag", true);
      var bytes = session.createBytesMessage();
      bytes.writeBytes(new byte[] {0, -1});
      var map = session.createMapMessage();
      map.setBytes("bytes", new byte[] {1, -1});
      var stream = session.createStreamMessage();
      stream.writeInt(1);
      stream.writeString("a");
      stream.writeBoolean(true);
      var producer = session.createProducer(session.createQueue("from-java"));
      for (var message : new Message[] {text, bytes, map, stream, session.createObjectMessage("a")}) producer.send(message);
    }
  }
}
