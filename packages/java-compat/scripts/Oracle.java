import java.io.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;
import java.util.regex.*;

/** Answers the questions of compare-with-jdk.ts: one a line, as tab-separated Base64 fields. */
class Oracle {
  public static void main(String[] arguments) throws IOException {
    var in = new BufferedReader(new InputStreamReader(System.in));
    var out = new PrintWriter(System.out);
    for (String line; (line = in.readLine()) != null; ) {
      var fields = Arrays.stream(line.split("\t", -1)).map(field -> new String(Base64.getDecoder().decode(field)));
      String answer;
      try {
        answer = answer(fields.toArray(String[]::new));
      } catch (RuntimeException error) {
        answer = "error";
      }
      out.println(Base64.getEncoder().encodeToString(answer.getBytes()));
    }
    out.flush();
  }

  static String answer(String[] question) {
    return switch (question[0]) {
      case "regex" -> regex(Pattern.compile(question[1]), question[2]);
      case "format" -> DateTimeFormatter.ofPattern(question[1], Locale.US)
          .format(Instant.ofEpochMilli(Long.parseLong(question[2])).atZone(ZoneId.of(question[3])));
      case "parse" -> parse(new DateTimeFormatterBuilder(), question);
      case "lenient" -> parse(new DateTimeFormatterBuilder().parseLenient().parseCaseInsensitive(), question);
      case "double" -> Double.toString(Double.parseDouble(question[1]));
      case "float" -> Float.toString((float) Double.parseDouble(question[1]));
      case "decimal" -> new java.math.BigDecimal(question[1]).toString();
      default -> throw new Error(question[0]);
    };
  }

  static String regex(Pattern pattern, String text) {
    var answer = new StringBuilder(pattern.matcher(text).matches() + " " + String.join("|", pattern.split(text)));
    for (var matcher = pattern.matcher(text); matcher.find(); ) {
      answer.append(" @").append(matcher.start());
      for (int group = 0; group <= matcher.groupCount(); group++) answer.append(",").append(matcher.group(group));
    }
    return answer.toString();
  }

  static String parse(DateTimeFormatterBuilder builder, String[] question) {
    var parsed = builder.appendPattern(question[1]).toFormatter(Locale.US).parse(question[2]);
    var date = parsed.query(TemporalQueries.localDate());
    var time = parsed.query(TemporalQueries.localTime());
    var offset = parsed.query(TemporalQueries.offset());
    var zone = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
    return (date == null ? null : date.toEpochDay()) + " "
        + (time == null ? null : time.toSecondOfDay() + "." + time.getNano()) + " "
        + (zone == null ? null : zone.getRules().getOffset(Instant.ofEpochSecond(1_700_000_000)).getTotalSeconds());
  }
}
