package org.apache.nifi.dbcp

import java.sql.Connection

interface DBCPService extends org.apache.nifi.controller.ControllerService {
    Connection getConnection()

    Connection getConnection(Map<String, String> attributes)
}
