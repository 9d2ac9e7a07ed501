// Written by scripts/ZoneTable.java. Intl has no such abbreviations: it calls CET "GMT+1".

/** Short standard and daylight names, long ones, then the zones that have them. An empty name is the offset. */
export const namesOfZones: string = `\
ACST|ACDT|Australian Central Standard Time|Australian Central Daylight Time|Australia/Adelaide Australia/Broken_Hill Australia/Darwin Australia/North Australia/South Australia/Yancowinna
AEST|AEDT|Australian Eastern Standard Time|Australian Eastern Daylight Time|Antarctica/Macquarie Australia/ACT Australia/Brisbane Australia/Canberra Australia/Currie Australia/Hobart Australia/Lindeman Australia/Melbourne Australia/NSW Australia/Queensland Australia/Sydney Australia/Tasmania Australia/Victoria
AKST|AKDT|Alaska Standard Time|Alaska Daylight Time|America/Anchorage America/Juneau America/Metlakatla America/Nome America/Sitka America/Yakutat US/Alaska
AST|ADT|Atlantic Standard Time|Atlantic Daylight Time|America/Anguilla America/Antigua America/Aruba America/Barbados America/Blanc-Sablon America/Curacao America/Dominica America/Glace_Bay America/Goose_Bay America/Grenada America/Guadeloupe America/Halifax America/Kralendijk America/Lower_Princes America/Marigot America/Martinique America/Moncton America/Montserrat America/Port_of_Spain America/Puerto_Rico America/Santo_Domingo America/St_Barthelemy America/St_Kitts America/St_Lucia America/St_Thomas America/St_Vincent America/Thule America/Tortola America/Virgin Atlantic/Bermuda Canada/Atlantic
AWST|AWDT|Australian Western Standard Time|Australian Western Daylight Time|Antarctica/Casey Australia/Perth Australia/West
CAT|CAT|Central Africa Time|Blantyre Daylight Time|Africa/Blantyre
CAT|CAT|Central Africa Time|Bujumbura Daylight Time|Africa/Bujumbura
CAT|CAT|Central Africa Time|Gaborone Daylight Time|Africa/Gaborone
CAT|CAT|Central Africa Time|Harare Daylight Time|Africa/Harare
CAT|CAT|Central Africa Time|Juba Daylight Time|Africa/Juba
CAT|CAT|Central Africa Time|Khartoum Daylight Time|Africa/Khartoum
CAT|CAT|Central Africa Time|Kigali Daylight Time|Africa/Kigali
CAT|CAT|Central Africa Time|Lubumbashi Daylight Time|Africa/Lubumbashi
CAT|CAT|Central Africa Time|Lusaka Daylight Time|Africa/Lusaka
CAT|CAT|Central Africa Time|Maputo Daylight Time|Africa/Maputo
CAT|CAT|Central Africa Time|Windhoek Daylight Time|Africa/Windhoek
CET|CEST|Central European Standard Time|Central European Summer Time|Africa/Algiers Africa/Ceuta Africa/Tunis Arctic/Longyearbyen Atlantic/Jan_Mayen CET Europe/Amsterdam Europe/Andorra Europe/Belgrade Europe/Berlin Europe/Bratislava Europe/Brussels Europe/Budapest Europe/Busingen Europe/Copenhagen Europe/Gibraltar Europe/Ljubljana Europe/Luxembourg Europe/Madrid Europe/Malta Europe/Monaco Europe/Oslo Europe/Paris Europe/Podgorica Europe/Prague Europe/Rome Europe/San_Marino Europe/Sarajevo Europe/Skopje Europe/Stockholm Europe/Tirane Europe/Vaduz Europe/Vatican Europe/Vienna Europe/Warsaw Europe/Zagreb Europe/Zurich MET Poland
CST|CDT|Central Standard Time|Central Daylight Time|America/Bahia_Banderas America/Belize America/Chicago America/Chihuahua America/Costa_Rica America/El_Salvador America/Guatemala America/Indiana/Knox America/Indiana/Tell_City America/Knox_IN America/Managua America/Matamoros America/Menominee America/Merida America/Mexico_City America/Monterrey America/North_Dakota/Beulah America/North_Dakota/Center America/North_Dakota/New_Salem America/Ojinaga America/Rainy_River America/Rankin_Inlet America/Regina America/Resolute America/Swift_Current America/Tegucigalpa America/Winnipeg CST6CDT Canada/Central Canada/Saskatchewan Mexico/General US/Central US/Indiana-Starke
CST|CDT|China Standard Time|China Daylight Time|Asia/Chongqing Asia/Chungking Asia/Harbin Asia/Macao Asia/Macau Asia/Shanghai PRC
CST|CDT|Cuba Standard Time|Cuba Daylight Time|America/Havana Cuba
CST|CDT|Taiwan Standard Time|Taiwan Daylight Time|Asia/Taipei
ChST|ChST|Chamorro Standard Time|Guam Daylight Time|Pacific/Guam
ChST|ChST|Chamorro Standard Time|Saipan Daylight Time|Pacific/Saipan
EAT|EAT|East Africa Time|Addis Ababa Daylight Time|Africa/Addis_Ababa
EAT|EAT|East Africa Time|Antananarivo Daylight Time|Indian/Antananarivo
EAT|EAT|East Africa Time|Asmara Daylight Time|Africa/Asmara Africa/Asmera
EAT|EAT|East Africa Time|Comoro Daylight Time|Indian/Comoro
EAT|EAT|East Africa Time|Dar es Salaam Daylight Time|Africa/Dar_es_Salaam
EAT|EAT|East Africa Time|Djibouti Daylight Time|Africa/Djibouti
EAT|EAT|East Africa Time|Kampala Daylight Time|Africa/Kampala
EAT|EAT|East Africa Time|Mayotte Daylight Time|Indian/Mayotte
EAT|EAT|East Africa Time|Mogadishu Daylight Time|Africa/Mogadishu
EAT|EAT|East Africa Time|Nairobi Daylight Time|Africa/Nairobi
EET|EEST|Eastern European Standard Time|Eastern European Summer Time|Africa/Cairo Africa/Tripoli Asia/Beirut Asia/Gaza Asia/Hebron Asia/Nicosia EET Egypt Europe/Athens Europe/Bucharest Europe/Chisinau Europe/Helsinki Europe/Kaliningrad Europe/Kiev Europe/Kyiv Europe/Mariehamn Europe/Nicosia Europe/Riga Europe/Sofia Europe/Tallinn Europe/Tiraspol Europe/Uzhgorod Europe/Vilnius Europe/Zaporozhye Libya
EET|EEST|Famagusta Standard Time|Famagusta Daylight Time|Asia/Famagusta
EST|EDT|Eastern Standard Time|Eastern Daylight Time|America/Atikokan America/Cancun America/Cayman America/Coral_Harbour America/Detroit America/Fort_Wayne America/Grand_Turk America/Indiana/Indianapolis America/Indiana/Marengo America/Indiana/Petersburg America/Indiana/Vevay America/Indiana/Vincennes America/Indiana/Winamac America/Indianapolis America/Iqaluit America/Jamaica America/Kentucky/Louisville America/Kentucky/Monticello America/Louisville America/Montreal America/Nassau America/New_York America/Nipigon America/Panama America/Pangnirtung America/Port-au-Prince America/Thunder_Bay America/Toronto Canada/Eastern EST5EDT Jamaica US/East-Indiana US/Eastern US/Michigan
GMT|BST|Greenwich Mean Time|British Summer Time|Europe/Belfast Europe/Guernsey Europe/Isle_of_Man Europe/Jersey Europe/London GB GB-Eire
GMT|GMT|Greenwich Mean Time|Abidjan Daylight Time|Africa/Abidjan
GMT|GMT|Greenwich Mean Time|Accra Daylight Time|Africa/Accra
GMT|GMT|Greenwich Mean Time|Bamako Daylight Time|Africa/Bamako Africa/Timbuktu
GMT|GMT|Greenwich Mean Time|Banjul Daylight Time|Africa/Banjul
GMT|GMT|Greenwich Mean Time|Bissau Daylight Time|Africa/Bissau
GMT|GMT|Greenwich Mean Time|Conakry Daylight Time|Africa/Conakry
GMT|GMT|Greenwich Mean Time|Dakar Daylight Time|Africa/Dakar
GMT|GMT|Greenwich Mean Time|Danmarkshavn Daylight Time|America/Danmarkshavn
GMT|GMT|Greenwich Mean Time|Freetown Daylight Time|Africa/Freetown
GMT|GMT|Greenwich Mean Time|Greenwich Mean Time|Etc/GMT Etc/GMT+0 Etc/GMT-0 Etc/GMT0 Etc/Greenwich GMT GMT0 Greenwich
GMT|GMT|Greenwich Mean Time|Lome Daylight Time|Africa/Lome
GMT|GMT|Greenwich Mean Time|Monrovia Daylight Time|Africa/Monrovia
GMT|GMT|Greenwich Mean Time|Nouakchott Daylight Time|Africa/Nouakchott
GMT|GMT|Greenwich Mean Time|Ouagadougou Daylight Time|Africa/Ouagadougou
GMT|GMT|Greenwich Mean Time|Reykjavik Daylight Time|Atlantic/Reykjavik Iceland
GMT|GMT|Greenwich Mean Time|St. Helena Daylight Time|Atlantic/St_Helena
GMT|GMT|Greenwich Mean Time|São Tomé Daylight Time|Africa/Sao_Tome
GMT|GMT|Greenwich Mean Time|Troll Daylight Time|Antarctica/Troll
GMT|IST|Greenwich Mean Time|Irish Standard Time|Eire Europe/Dublin
GMT||Casablanca Standard Time|Casablanca Daylight Time|Africa/Casablanca
GMT||El Aaiun Standard Time|El Aaiun Daylight Time|Africa/El_Aaiun
HAST|HADT|Hawaii-Aleutian Standard Time|Hawaii-Aleutian Daylight Time|America/Adak America/Atka US/Aleutian
HKT|HKST|Hong Kong Standard Time|Hong Kong Summer Time|Asia/Hong_Kong Hongkong
HST|HDT|Hawaii-Aleutian Standard Time|Hawaii-Aleutian Daylight Time|Pacific/Honolulu Pacific/Johnston US/Hawaii
IST|IDT|Israel Standard Time|Israel Daylight Time|Asia/Jerusalem Asia/Tel_Aviv Israel
IST|IST|India Standard Time|Colombo Daylight Time|Asia/Colombo
IST|IST|India Standard Time|Kolkata Daylight Time|Asia/Calcutta Asia/Kolkata
JST|JDT|Japan Standard Time|Japan Daylight Time|Asia/Tokyo Japan
KST|KST|Korean Standard Time|Korean Daylight Time|Asia/Pyongyang Asia/Seoul ROK
MSK|MSK|Kirov Standard Time|Kirov Daylight Time|Europe/Kirov
MSK|MSK|Moscow Standard Time|Moscow Summer Time|Europe/Minsk Europe/Moscow Europe/Simferopol W-SU
MSK|MSK|Volgograd Standard Time|Volgograd Summer Time|Europe/Volgograd
MST|MDT|Mexican Pacific Standard Time|Mexican Pacific Daylight Time|America/Hermosillo America/Mazatlan Mexico/BajaSur
MST|MDT|Mountain Standard Time|Mountain Daylight Time|America/Boise America/Cambridge_Bay America/Ciudad_Juarez America/Creston America/Dawson_Creek America/Denver America/Edmonton America/Fort_Nelson America/Inuvik America/Phoenix America/Shiprock America/Yellowknife Canada/Mountain MST7MDT Navajo US/Arizona US/Mountain
MST|MST|Yukon Time|Dawson Daylight Time|America/Dawson
MST|MST|Yukon Time|Whitehorse Daylight Time|America/Whitehorse Canada/Yukon
NST|NDT|Newfoundland Standard Time|Newfoundland Daylight Time|America/St_Johns Canada/Newfoundland
NZST|NZDT|New Zealand Standard Time|New Zealand Daylight Time|Antarctica/McMurdo Antarctica/South_Pole NZ Pacific/Auckland
PKT|PKST|Pakistan Standard Time|Pakistan Summer Time|Asia/Karachi
PST|PDT|Pacific Standard Time|Pacific Daylight Time|America/Ensenada America/Los_Angeles America/Santa_Isabel America/Tijuana America/Vancouver Canada/Pacific Mexico/BajaNorte PST8PDT US/Pacific
PST|PDT|Philippine Standard Time|Philippine Summer Time|Asia/Manila
SAST|SAST|South Africa Standard Time|Johannesburg Daylight Time|Africa/Johannesburg
SAST|SAST|South Africa Standard Time|Maseru Daylight Time|Africa/Maseru
SAST|SAST|South Africa Standard Time|Mbabane Daylight Time|Africa/Mbabane
SST|SST|American Samoa Standard Time|American Samoa Daylight Time|Pacific/Midway Pacific/Pago_Pago Pacific/Samoa US/Samoa
UTC|UTC|Coordinated Universal Time|Coordinated Universal Time|Etc/UCT Etc/UTC Etc/Universal Etc/Zulu UCT UTC Universal Zulu
WAT|WAT|West Africa Standard Time|West Africa Summer Time|Africa/Bangui Africa/Brazzaville Africa/Douala Africa/Kinshasa Africa/Lagos Africa/Libreville Africa/Luanda Africa/Malabo Africa/Ndjamena Africa/Niamey Africa/Porto-Novo
WET|WEST|Western European Standard Time|Western European Summer Time|Atlantic/Canary Atlantic/Faeroe Atlantic/Faroe Atlantic/Madeira Europe/Lisbon Portugal WET
WIB|WIB|Western Indonesia Time|Jakarta Daylight Time|Asia/Jakarta
WIB|WIB|Western Indonesia Time|Pontianak Daylight Time|Asia/Pontianak
WITA|WITA|Central Indonesia Time|Makassar Daylight Time|Asia/Makassar Asia/Ujung_Pandang
WIT|WIT|Eastern Indonesia Time|Jayapura Daylight Time|Asia/Jayapura
|GMT|Azores Standard Time|Azores Summer Time|Atlantic/Azores
|GMT|Cape Verde Standard Time|Cape Verde Summer Time|Atlantic/Cape_Verde
||Acre Standard Time|Acre Summer Time|America/Eirunepe America/Porto_Acre America/Rio_Branco Brazil/Acre
||Afghanistan Time|Kabul Daylight Time|Asia/Kabul
||Amazon Standard Time|Amazon Summer Time|America/Boa_Vista America/Campo_Grande America/Cuiaba America/Manaus America/Porto_Velho Brazil/West
||Amman Standard Time|Amman Daylight Time|Asia/Amman
||Anadyr Standard Time|Anadyr Summer Time|Asia/Anadyr
||Arabian Standard Time|Arabian Daylight Time|Asia/Aden Asia/Baghdad Asia/Bahrain Asia/Kuwait Asia/Qatar Asia/Riyadh
||Argentina Standard Time|Argentina Summer Time|America/Argentina/Buenos_Aires America/Argentina/Catamarca America/Argentina/ComodRivadavia America/Argentina/Cordoba America/Argentina/Jujuy America/Argentina/La_Rioja America/Argentina/Mendoza America/Argentina/Rio_Gallegos America/Argentina/Salta America/Argentina/San_Juan America/Argentina/San_Luis America/Argentina/Tucuman America/Argentina/Ushuaia America/Buenos_Aires America/Catamarca America/Cordoba America/Jujuy America/Mendoza America/Rosario
||Armenia Standard Time|Armenia Summer Time|Asia/Yerevan
||Astrakhan Standard Time|Astrakhan Daylight Time|Europe/Astrakhan
||Australian Central Western Standard Time|Australian Central Western Daylight Time|Australia/Eucla
||Azerbaijan Standard Time|Azerbaijan Summer Time|Asia/Baku
||Bangladesh Standard Time|Bangladesh Summer Time|Asia/Dacca Asia/Dhaka
||Barnaul Standard Time|Barnaul Daylight Time|Asia/Barnaul
||Bhutan Time|Thimphu Daylight Time|Asia/Thimbu Asia/Thimphu
||Bolivia Time|La Paz Daylight Time|America/La_Paz
||Bougainville Standard Time|Bougainville Daylight Time|Pacific/Bougainville
||Brasilia Standard Time|Brasilia Summer Time|America/Araguaina America/Bahia America/Belem America/Fortaleza America/Maceio America/Recife America/Santarem America/Sao_Paulo Brazil/East
||Brunei Time|Brunei Daylight Time|Asia/Brunei
||Brunei Time|Kuching Daylight Time|Asia/Kuching
||Chatham Standard Time|Chatham Daylight Time|NZ-CHAT Pacific/Chatham
||Chile Standard Time|Chile Summer Time|America/Santiago Chile/Continental
||Christmas Island Time|Christmas Island Daylight Time|Indian/Christmas
||Chuuk Time|Chuuk Daylight Time|Pacific/Truk
||Cocos Islands Time|Cocos Islands Daylight Time|Indian/Cocos
||Cocos Islands Time|Yangon Daylight Time|Asia/Yangon
||Colombia Standard Time|Colombia Summer Time|America/Bogota
||Cook Islands Standard Time|Cook Islands Summer Time|Pacific/Rarotonga
||Coyhaique Standard Time|Coyhaique Daylight Time|America/Coyhaique
||Damascus Standard Time|Damascus Daylight Time|Asia/Damascus
||Davis Time|Davis Daylight Time|Antarctica/Davis
||Dumont d’Urville Time|Dumont-d’Urville Daylight Time|Antarctica/DumontDUrville
||Dumont d’Urville Time|Port Moresby Daylight Time|Pacific/Port_Moresby
||Easter Island Standard Time|Easter Island Summer Time|Chile/EasterIsland Pacific/Easter
||Ecuador Time|Guayaquil Daylight Time|America/Guayaquil
||Falkland Islands Standard Time|Falkland Islands Summer Time|Atlantic/Stanley
||Fernando de Noronha Standard Time|Fernando de Noronha Summer Time|America/Noronha Brazil/DeNoronha
||Fiji Standard Time|Fiji Summer Time|Pacific/Fiji
||French Guiana Time|Cayenne Daylight Time|America/Cayenne
||French Southern & Antarctic Time|Kerguelen Daylight Time|Indian/Kerguelen
||French Southern & Antarctic Time|Maldives Daylight Time|Indian/Maldives
||Galapagos Time|Galapagos Daylight Time|Pacific/Galapagos
||Gambier Time|Gambier Daylight Time|Pacific/Gambier
||Georgia Standard Time|Georgia Summer Time|Asia/Tbilisi
||Gilbert Islands Time|Wallis Daylight Time|Pacific/Wallis
||Greenland Standard Time|Greenland Summer Time|America/Godthab America/Nuuk America/Scoresbysund
||Gulf Standard Time|Dubai Daylight Time|Asia/Dubai
||Gulf Standard Time|Muscat Daylight Time|Asia/Muscat
||Guyana Time|Guyana Daylight Time|America/Guyana
||Hovd Standard Time|Hovd Summer Time|Asia/Hovd
||Indian Ocean Time|Chagos Daylight Time|Indian/Chagos
||Indochina Time|Bangkok Daylight Time|Asia/Bangkok
||Indochina Time|Ho Chi Minh City Daylight Time|Asia/Ho_Chi_Minh Asia/Saigon
||Indochina Time|Phnom Penh Daylight Time|Asia/Phnom_Penh
||Indochina Time|Vientiane Daylight Time|Asia/Vientiane
||Iran Standard Time|Iran Daylight Time|Asia/Tehran Iran
||Irkutsk Standard Time|Irkutsk Summer Time|Asia/Irkutsk
||Istanbul Standard Time|Istanbul Daylight Time|Asia/Istanbul Europe/Istanbul Turkey
||Kamchatka Standard Time|Kamchatka Summer Time|Asia/Kamchatka
||Kazakhstan Time|Almaty Daylight Time|Asia/Almaty
||Kazakhstan Time|Aqtau Daylight Time|Asia/Aqtau
||Kazakhstan Time|Aqtobe Daylight Time|Asia/Aqtobe
||Kazakhstan Time|Atyrau Daylight Time|Asia/Atyrau
||Kazakhstan Time|Kostanay Daylight Time|Asia/Qostanay
||Kazakhstan Time|Oral Daylight Time|Asia/Oral
||Kazakhstan Time|Qyzylorda Daylight Time|Asia/Qyzylorda
||Kosrae Time|Kosrae Daylight Time|Pacific/Kosrae
||Krasnoyarsk Standard Time|Krasnoyarsk Summer Time|Asia/Krasnoyarsk Asia/Novokuznetsk
||Kyrgyzstan Time|Bishkek Daylight Time|Asia/Bishkek
||Line Islands Time|Kiritimati Daylight Time|Pacific/Kiritimati
||Lord Howe Standard Time|Lord Howe Daylight Time|Australia/LHI Australia/Lord_Howe
||Magadan Standard Time|Magadan Summer Time|Asia/Magadan
||Malaysia Time|Kuala Lumpur Daylight Time|Asia/Kuala_Lumpur
||Marquesas Time|Marquesas Daylight Time|Pacific/Marquesas
||Marshall Islands Time|Kwajalein Daylight Time|Kwajalein Pacific/Kwajalein
||Marshall Islands Time|Majuro Daylight Time|Pacific/Majuro
||Marshall Islands Time|Tarawa Daylight Time|Pacific/Tarawa
||Mauritius Standard Time|Mauritius Summer Time|Indian/Mauritius
||Mawson Time|Mawson Daylight Time|Antarctica/Mawson
||Myanmar Time|Yangon Daylight Time|Asia/Rangoon
||Nauru Time|Nauru Daylight Time|Pacific/Nauru
||Nepal Time|Kathmandu Daylight Time|Asia/Kathmandu Asia/Katmandu
||New Caledonia Standard Time|New Caledonia Summer Time|Pacific/Noumea
||Niue Time|Niue Daylight Time|Pacific/Niue
||Norfolk Island Standard Time|Norfolk Island Daylight Time|Pacific/Norfolk
||Novosibirsk Standard Time|Novosibirsk Summer Time|Asia/Novosibirsk
||Omsk Standard Time|Omsk Summer Time|Asia/Omsk
||Palau Time|Palau Daylight Time|Pacific/Palau
||Palmer Standard Time|Palmer Daylight Time|Antarctica/Palmer
||Papua New Guinea Time|Chuuk Daylight Time|Pacific/Chuuk Pacific/Yap
||Paraguay Standard Time|Paraguay Summer Time|America/Asuncion
||Peru Standard Time|Peru Summer Time|America/Lima
||Phoenix Islands Time|Enderbury Daylight Time|Pacific/Enderbury Pacific/Kanton
||Pitcairn Time|Pitcairn Daylight Time|Pacific/Pitcairn
||Punta Arenas Standard Time|Punta Arenas Daylight Time|America/Punta_Arenas
||Rothera Time|Rothera Daylight Time|Antarctica/Rothera
||Réunion Time|Réunion Daylight Time|Indian/Reunion
||Sakhalin Standard Time|Sakhalin Summer Time|Asia/Sakhalin
||Samara Standard Time|Samara Summer Time|Europe/Samara
||Samoa Standard Time|Samoa Daylight Time|Pacific/Apia
||Saratov Standard Time|Saratov Daylight Time|Europe/Saratov
||Seychelles Time|Mahe Daylight Time|Indian/Mahe
||Singapore Standard Time|Singapore Daylight Time|Asia/Singapore Singapore
||Solomon Islands Time|Guadalcanal Daylight Time|Pacific/Guadalcanal
||Solomon Islands Time|Pohnpei Daylight Time|Pacific/Pohnpei Pacific/Ponape
||South Georgia Time|South Georgia Daylight Time|Atlantic/South_Georgia
||Srednekolymsk Standard Time|Srednekolymsk Daylight Time|Asia/Srednekolymsk
||St. Pierre & Miquelon Standard Time|St. Pierre & Miquelon Daylight Time|America/Miquelon
||Suriname Time|Paramaribo Daylight Time|America/Paramaribo
||Syowa Time|Syowa Daylight Time|Antarctica/Syowa
||Tahiti Time|Tahiti Daylight Time|Pacific/Tahiti
||Tajikistan Time|Dushanbe Daylight Time|Asia/Dushanbe
||Timor-Leste Time|Dili Daylight Time|Asia/Dili
||Tokelau Time|Fakaofo Daylight Time|Pacific/Fakaofo
||Tomsk Standard Time|Tomsk Daylight Time|Asia/Tomsk
||Tonga Standard Time|Tonga Summer Time|Pacific/Tongatapu
||Turkmenistan Standard Time|Turkmenistan Summer Time|Asia/Ashgabat Asia/Ashkhabad
||Tuvalu Time|Funafuti Daylight Time|Pacific/Funafuti
||Ulaanbaatar Standard Time|Ulaanbaatar Summer Time|Asia/Choibalsan Asia/Ulaanbaatar Asia/Ulan_Bator
||Ulyanovsk Standard Time|Ulyanovsk Daylight Time|Europe/Ulyanovsk
||Uruguay Standard Time|Uruguay Summer Time|America/Montevideo
||Urumqi Standard Time|Urumqi Daylight Time|Asia/Kashgar Asia/Urumqi
||Uzbekistan Standard Time|Uzbekistan Summer Time|Asia/Samarkand Asia/Tashkent
||Vanuatu Standard Time|Vanuatu Summer Time|Pacific/Efate
||Venezuela Time|Caracas Daylight Time|America/Caracas
||Vladivostok Standard Time|Vladivostok Summer Time|Asia/Ust-Nera Asia/Vladivostok
||Vostok Time|Vostok Daylight Time|Antarctica/Vostok
||Wake Island Time|Wake Island Daylight Time|Pacific/Wake
||Yakutsk Standard Time|Yakutsk Summer Time|Asia/Chita Asia/Khandyga Asia/Yakutsk
||Yekaterinburg Standard Time|Yekaterinburg Summer Time|Asia/Yekaterinburg
||||Etc/GMT+1 Etc/GMT+10 Etc/GMT+11 Etc/GMT+12 Etc/GMT+2 Etc/GMT+3 Etc/GMT+4 Etc/GMT+5 Etc/GMT+6 Etc/GMT+7 Etc/GMT+8 Etc/GMT+9 Etc/GMT-1 Etc/GMT-10 Etc/GMT-11 Etc/GMT-12 Etc/GMT-13 Etc/GMT-14 Etc/GMT-2 Etc/GMT-3 Etc/GMT-4 Etc/GMT-5 Etc/GMT-6 Etc/GMT-7 Etc/GMT-8 Etc/GMT-9
`;

/** A zone, then the names that are read as it. */
export const zonesOfNames: string = `\
Africa/Abidjan|Abidjan Daylight Time|Accra Daylight Time|BST|Bamako Daylight Time|Banjul Daylight Time|Bissau Daylight Time|British Summer Time|Conakry Daylight Time|Dakar Daylight Time|Danmarkshavn Daylight Time|Freetown Daylight Time|Greenwich Mean Time|IST|Irish Standard Time|Lome Daylight Time|Monrovia Daylight Time|Nouakchott Daylight Time|Ouagadougou Daylight Time|Reykjavik Daylight Time|St. Helena Daylight Time|Troll Daylight Time
Africa/Casablanca|Casablanca Daylight Time|Casablanca Standard Time
Africa/El_Aaiun|El Aaiun Daylight Time|El Aaiun Standard Time
Africa/Johannesburg|Johannesburg Daylight Time|Maseru Daylight Time|Mbabane Daylight Time|SAST|South Africa Standard Time
Africa/Lagos|São Tomé Daylight Time|WAT|West Africa Standard Time|West Africa Summer Time
Africa/Maputo|Blantyre Daylight Time|Bujumbura Daylight Time|CAT|Central Africa Time|Gaborone Daylight Time|Harare Daylight Time|Juba Daylight Time|Khartoum Daylight Time|Kigali Daylight Time|Lubumbashi Daylight Time|Lusaka Daylight Time|Maputo Daylight Time|Windhoek Daylight Time
Africa/Nairobi|Addis Ababa Daylight Time|Antananarivo Daylight Time|Asmara Daylight Time|Comoro Daylight Time|Dar es Salaam Daylight Time|Djibouti Daylight Time|EAT|East Africa Time|Kampala Daylight Time|Mayotte Daylight Time|Mogadishu Daylight Time|Nairobi Daylight Time
America/Argentina/Buenos_Aires|Argentina Standard Time|Argentina Summer Time
America/Asuncion|Paraguay Standard Time|Paraguay Summer Time
America/Bogota|Colombia Standard Time|Colombia Summer Time
America/Caracas|Caracas Daylight Time|Venezuela Time
America/Cayenne|Cayenne Daylight Time|French Guiana Time
America/Chicago|CDT|CST|Central Daylight Time|Central Standard Time
America/Coyhaique|Coyhaique Daylight Time|Coyhaique Standard Time
America/Denver|MDT|MST|Mountain Daylight Time|Mountain Standard Time
America/Guayaquil|Ecuador Time|Guayaquil Daylight Time
America/Guyana|Guyana Daylight Time|Guyana Time
America/Halifax|ADT|AST|Atlantic Daylight Time|Atlantic Standard Time
America/Havana|Cuba Daylight Time|Cuba Standard Time
America/Juneau|AKDT|AKST|Alaska Daylight Time|Alaska Standard Time
America/La_Paz|Bolivia Time|La Paz Daylight Time
America/Lima|Peru Standard Time|Peru Summer Time
America/Los_Angeles|PDT|PST|Pacific Daylight Time|Pacific Standard Time
America/Manaus|Amazon Standard Time|Amazon Summer Time
America/Mazatlan|Mexican Pacific Daylight Time|Mexican Pacific Standard Time
America/Miquelon|St. Pierre & Miquelon Daylight Time|St. Pierre & Miquelon Standard Time
America/Montevideo|Uruguay Standard Time|Uruguay Summer Time
America/New_York|EDT|EST|Eastern Daylight Time|Eastern Standard Time
America/Noronha|Fernando de Noronha Standard Time|Fernando de Noronha Summer Time
America/Nuuk|Greenland Standard Time|Greenland Summer Time
America/Paramaribo|Paramaribo Daylight Time|Suriname Time
America/Punta_Arenas|Punta Arenas Daylight Time|Punta Arenas Standard Time
America/Rio_Branco|Acre Standard Time|Acre Summer Time
America/Santiago|Chile Standard Time|Chile Summer Time
America/Sao_Paulo|Brasilia Standard Time|Brasilia Summer Time
America/St_Johns|NDT|NST|Newfoundland Daylight Time|Newfoundland Standard Time
America/Whitehorse|Dawson Daylight Time|Whitehorse Daylight Time|Yukon Time
Antarctica/Davis|Davis Daylight Time|Davis Time
Antarctica/Mawson|Mawson Daylight Time|Mawson Time
Antarctica/Palmer|Palmer Daylight Time|Palmer Standard Time
Antarctica/Rothera|Rothera Daylight Time|Rothera Time
Antarctica/Vostok|Vostok Daylight Time|Vostok Time
Asia/Almaty|Almaty Daylight Time|Aqtau Daylight Time|Aqtobe Daylight Time|Atyrau Daylight Time|Kazakhstan Time|Kostanay Daylight Time|Oral Daylight Time|Qyzylorda Daylight Time
Asia/Amman|Amman Daylight Time|Amman Standard Time
Asia/Anadyr|Anadyr Standard Time|Anadyr Summer Time
Asia/Ashgabat|Turkmenistan Standard Time|Turkmenistan Summer Time
Asia/Baku|Azerbaijan Standard Time|Azerbaijan Summer Time
Asia/Bangkok|Bangkok Daylight Time|Christmas Island Daylight Time|Christmas Island Time|Ho Chi Minh City Daylight Time|Indochina Time|Phnom Penh Daylight Time|Vientiane Daylight Time
Asia/Barnaul|Barnaul Daylight Time|Barnaul Standard Time
Asia/Bishkek|Bishkek Daylight Time|Kyrgyzstan Time
Asia/Damascus|Damascus Daylight Time|Damascus Standard Time
Asia/Dhaka|Bangladesh Standard Time|Bangladesh Summer Time
Asia/Dili|Dili Daylight Time|Timor-Leste Time
Asia/Dubai|Dubai Daylight Time|Gulf Standard Time|Mahe Daylight Time|Muscat Daylight Time|Réunion Daylight Time|Réunion Time|Seychelles Time
Asia/Dushanbe|Dushanbe Daylight Time|Tajikistan Time
Asia/Famagusta|EEST|EET|Famagusta Daylight Time|Famagusta Standard Time
Asia/Hong_Kong|HKST|HKT|Hong Kong Standard Time|Hong Kong Summer Time
Asia/Hovd|Hovd Standard Time|Hovd Summer Time
Asia/Irkutsk|Irkutsk Standard Time|Irkutsk Summer Time
Asia/Jakarta|Jakarta Daylight Time|Pontianak Daylight Time|WIB|Western Indonesia Time
Asia/Jayapura|Eastern Indonesia Time|Jayapura Daylight Time|WIT
Asia/Jerusalem|IDT|Israel Daylight Time|Israel Standard Time
Asia/Kabul|Afghanistan Time|Kabul Daylight Time
Asia/Kamchatka|Kamchatka Standard Time|Kamchatka Summer Time
Asia/Karachi|PKST|PKT|Pakistan Standard Time|Pakistan Summer Time
Asia/Kathmandu|Kathmandu Daylight Time|Nepal Time
Asia/Kolkata|Colombo Daylight Time|India Standard Time|Kolkata Daylight Time
Asia/Krasnoyarsk|Krasnoyarsk Standard Time|Krasnoyarsk Summer Time
Asia/Kuching|Brunei Daylight Time|Brunei Time|Kuala Lumpur Daylight Time|Kuching Daylight Time|Malaysia Time
Asia/Magadan|Magadan Standard Time|Magadan Summer Time
Asia/Makassar|Central Indonesia Time|Makassar Daylight Time|WITA
Asia/Manila|Philippine Standard Time|Philippine Summer Time
Asia/Novosibirsk|Novosibirsk Standard Time|Novosibirsk Summer Time
Asia/Omsk|Omsk Standard Time|Omsk Summer Time
Asia/Riyadh|Arabian Daylight Time|Arabian Standard Time|Syowa Daylight Time|Syowa Time
Asia/Sakhalin|Sakhalin Standard Time|Sakhalin Summer Time
Asia/Seoul|KST|Korean Daylight Time|Korean Standard Time
Asia/Shanghai|China Daylight Time|China Standard Time
Asia/Singapore|Singapore Daylight Time|Singapore Standard Time
Asia/Srednekolymsk|Srednekolymsk Daylight Time|Srednekolymsk Standard Time
Asia/Taipei|Taiwan Daylight Time|Taiwan Standard Time
Asia/Tashkent|Uzbekistan Standard Time|Uzbekistan Summer Time
Asia/Tbilisi|Georgia Standard Time|Georgia Summer Time
Asia/Tehran|Iran Daylight Time|Iran Standard Time
Asia/Thimphu|Bhutan Time|Thimphu Daylight Time
Asia/Tokyo|JDT|JST|Japan Daylight Time|Japan Standard Time
Asia/Tomsk|Tomsk Daylight Time|Tomsk Standard Time
Asia/Ulaanbaatar|Ulaanbaatar Standard Time|Ulaanbaatar Summer Time
Asia/Urumqi|Urumqi Daylight Time|Urumqi Standard Time
Asia/Vladivostok|Vladivostok Standard Time|Vladivostok Summer Time
Asia/Yakutsk|Yakutsk Standard Time|Yakutsk Summer Time
Asia/Yangon|Cocos Islands Daylight Time|Cocos Islands Time|Myanmar Time|Yangon Daylight Time
Asia/Yekaterinburg|Yekaterinburg Standard Time|Yekaterinburg Summer Time
Asia/Yerevan|Armenia Standard Time|Armenia Summer Time
Atlantic/Azores|Azores Standard Time|Azores Summer Time
Atlantic/Canary|WEST|WET|Western European Standard Time|Western European Summer Time
Atlantic/Cape_Verde|Cape Verde Standard Time|Cape Verde Summer Time
Atlantic/South_Georgia|South Georgia Daylight Time|South Georgia Time
Atlantic/Stanley|Falkland Islands Standard Time|Falkland Islands Summer Time
Australia/Adelaide|ACDT|ACST|Australian Central Daylight Time|Australian Central Standard Time
Australia/Eucla|Australian Central Western Daylight Time|Australian Central Western Standard Time
Australia/Lord_Howe|Lord Howe Daylight Time|Lord Howe Standard Time
Australia/Perth|AWDT|AWST|Australian Western Daylight Time|Australian Western Standard Time
Australia/Sydney|AEDT|AEST|Australian Eastern Daylight Time|Australian Eastern Standard Time
Etc/UTC|Coordinated Universal Time
Europe/Astrakhan|Astrakhan Daylight Time|Astrakhan Standard Time
Europe/Bucharest|Eastern European Standard Time|Eastern European Summer Time
Europe/Istanbul|Istanbul Daylight Time|Istanbul Standard Time
Europe/Kirov|Kirov Daylight Time|Kirov Standard Time|MSK
Europe/Moscow|Moscow Standard Time|Moscow Summer Time
Europe/Paris|CEST|CET|Central European Standard Time|Central European Summer Time
Europe/Samara|Samara Standard Time|Samara Summer Time
Europe/Saratov|Saratov Daylight Time|Saratov Standard Time
Europe/Ulyanovsk|Ulyanovsk Daylight Time|Ulyanovsk Standard Time
Europe/Volgograd|Volgograd Standard Time|Volgograd Summer Time
GMT|GMT
Indian/Chagos|Chagos Daylight Time|Indian Ocean Time
Indian/Maldives|French Southern & Antarctic Time|Kerguelen Daylight Time|Maldives Daylight Time
Indian/Mauritius|Mauritius Standard Time|Mauritius Summer Time
Pacific/Apia|Samoa Daylight Time|Samoa Standard Time
Pacific/Auckland|NZDT|NZST|New Zealand Daylight Time|New Zealand Standard Time
Pacific/Bougainville|Bougainville Daylight Time|Bougainville Standard Time
Pacific/Chatham|Chatham Daylight Time|Chatham Standard Time
Pacific/Easter|Easter Island Standard Time|Easter Island Summer Time
Pacific/Efate|Vanuatu Standard Time|Vanuatu Summer Time
Pacific/Fakaofo|Fakaofo Daylight Time|Tokelau Time
Pacific/Fiji|Fiji Standard Time|Fiji Summer Time
Pacific/Galapagos|Galapagos Daylight Time|Galapagos Time
Pacific/Gambier|Gambier Daylight Time|Gambier Time
Pacific/Guadalcanal|Guadalcanal Daylight Time|Pohnpei Daylight Time|Solomon Islands Time
Pacific/Guam|ChST|Chamorro Standard Time|Guam Daylight Time|Saipan Daylight Time
Pacific/Honolulu|HADT|HAST|HDT|HST|Hawaii-Aleutian Daylight Time|Hawaii-Aleutian Standard Time
Pacific/Kanton|Enderbury Daylight Time|Phoenix Islands Time
Pacific/Kiritimati|Kiritimati Daylight Time|Line Islands Time
Pacific/Kosrae|Kosrae Daylight Time|Kosrae Time
Pacific/Marquesas|Marquesas Daylight Time|Marquesas Time
Pacific/Nauru|Nauru Daylight Time|Nauru Time
Pacific/Niue|Niue Daylight Time|Niue Time
Pacific/Norfolk|Norfolk Island Daylight Time|Norfolk Island Standard Time
Pacific/Noumea|New Caledonia Standard Time|New Caledonia Summer Time
Pacific/Pago_Pago|American Samoa Daylight Time|American Samoa Standard Time|SST
Pacific/Palau|Palau Daylight Time|Palau Time
Pacific/Pitcairn|Pitcairn Daylight Time|Pitcairn Time
Pacific/Port_Moresby|Chuuk Daylight Time|Chuuk Time|Dumont d’Urville Time|Dumont-d’Urville Daylight Time|Papua New Guinea Time|Port Moresby Daylight Time
Pacific/Rarotonga|Cook Islands Standard Time|Cook Islands Summer Time
Pacific/Tahiti|Tahiti Daylight Time|Tahiti Time
Pacific/Tarawa|Funafuti Daylight Time|Gilbert Islands Time|Kwajalein Daylight Time|Majuro Daylight Time|Marshall Islands Time|Tarawa Daylight Time|Tuvalu Time|Wake Island Daylight Time|Wake Island Time|Wallis Daylight Time
Pacific/Tongatapu|Tonga Standard Time|Tonga Summer Time
UTC|UTC
`;
