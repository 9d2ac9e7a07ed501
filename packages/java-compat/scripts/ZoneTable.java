import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;

/** Prints src/dates/zone-table.ts from what this JDK answers: java scripts/ZoneTable.java */
class ZoneTable {
  public static void main(String[] arguments) {
    var zonesByNames = new TreeMap<String, List<String>>();
    var meanings = new TreeMap<String, String>();
    for (var id : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
      if (id.startsWith("SystemV")) continue;
      var names = new ArrayList<String>();
      for (int style : new int[] {TimeZone.SHORT, TimeZone.LONG}) {
        var parser = DateTimeFormatter.ofPattern(style == TimeZone.SHORT ? "z" : "zzzz", Locale.US);
        for (boolean daylight : new boolean[] {false, true}) {
          var name = TimeZone.getTimeZone(ZoneId.of(id)).getDisplayName(daylight, style, Locale.US);
          if (name.matches("GMT[+-].*")) name = "";
          names.add(name);
          try {
            meanings.put(name, parser.parse(name, TemporalQueries.zoneId()).getId());
          } catch (DateTimeException notParsed) {
            // The name is printed, and never read.
          }
        }
      }
      zonesByNames.computeIfAbsent(String.join("|", names), key -> new ArrayList<>()).add(id);
    }
    System.out.println("// Written by scripts/ZoneTable.java. Intl has no such abbreviations: it calls CET \"GMT+1\".\n");
    System.out.println("/** Short standard and daylight names, long ones, then the zones that have them. An empty name is the offset. */");
    System.out.println("export const namesOfZones: string = `\\");
    zonesByNames.forEach((names, ids) -> System.out.println(names + "|" + String.join(" ", ids)));
    System.out.println("`;\n\n/** A zone, then the names that are read as it. */\nexport const zonesOfNames: string = `\\");
    var namesByZone = new TreeMap<String, List<String>>();
    meanings.forEach((name, id) -> namesByZone.computeIfAbsent(id, key -> new ArrayList<>()).add(name));
    namesByZone.forEach((id, names) -> System.out.println(id + "|" + String.join("|", names)));
    System.out.println("`;");
  }
}
